style: part
parameters:
  STATIONS: [1, 4, 1]
  PITCH: [20, 30, 2]
  WIDTH: [46, 60, 2]
  HEIGHT: [26, 48, 2]
  GALLERY: [7, 12, 1]
  GALLERY_Y: [-8, 8, 2]
  FEED_Y: [-14, 16, 2]
  PLUG: [14, 17, 1]
  SENSOR_DIP: [0, 50, 5]
  NOSE: [30, 60, 2]
  EASE: [1, 4, 1]
hidden:
- {STATIONS: 1, PITCH: 30, WIDTH: 46, HEIGHT: 26, GALLERY: 12, GALLERY_Y: -8, FEED_Y: 16, PLUG: 14, SENSOR_DIP: 50, NOSE: 60, EASE: 1}
- {STATIONS: 4, PITCH: 20, WIDTH: 60, HEIGHT: 48, GALLERY: 7, GALLERY_Y: 8, FEED_Y: -14, PLUG: 17, SENSOR_DIP: 25, NOSE: 30, EASE: 2}
- {STATIONS: 2, PITCH: 22, WIDTH: 52, HEIGHT: 36, GALLERY: 8, GALLERY_Y: -6, FEED_Y: -6, PLUG: 16, SENSOR_DIP: 40, NOSE: 44, EASE: 2}
- {STATIONS: 2, PITCH: 26, WIDTH: 48, HEIGHT: 30, GALLERY: 11, GALLERY_Y: 4, FEED_Y: 12, PLUG: 15, SENSOR_DIP: 0, NOSE: 32, EASE: 4}
faults:
- kind: degenerate
  shows: latent
  edits:
  - find: |
      stations = [END + number * PITCH for number in range(STATIONS)]
    replace: |
      stations = [END + number * (length - 2 * END) / (STATIONS - 1) for number in range(STATIONS)]
- kind: aliasing
  shows: silent
  edits:
  - find: |
      direction = unit(aim)
    replace: |
      direction = aim.normalize()
- kind: reach
  shows: latent
  edits:
  - find: |
      feed = drilling(FEED, aim.Length, feed_mouth, direction, lead=2 * FEED)
    replace: |
      feed = drilling(FEED, aim.Length, feed_mouth, direction, lead=FEED / 2)
- kind: regime
  shows: latent
  edits:
  - find: |
      below_end = SENSOR / 2 * max(cos(SENSOR_DIP), sin(SENSOR_DIP) / tan(59))
    replace: |
      below_end = SENSOR / 2 / tan(59) * sin(SENSOR_DIP)
- kind: degenerate
  shows: latent
  edits:
  - find: |
      sensor_depth = min(SENSOR_DEPTH, headroom / sin(SENSOR_DIP)) if SENSOR_DIP else SENSOR_DEPTH
    replace: |
      sensor_depth = min(SENSOR_DEPTH, headroom / sin(SENSOR_DIP))
- kind: reach
  shows: latent
  edits:
  - find: |
      sensor = drilling(SENSOR, sensor_depth, sensor_mouth, dip, lead=SENSOR)
    replace: |
      sensor = drilling(SENSOR, sensor_depth, sensor_mouth, dip, lead=SENSOR / 2)
- kind: placement
  shows: silent
  edits:
  - find: |
      socket = placed(socket, frame(entry, X, Y))
    replace: |
      socket = placed(socket, App.Placement(entry, App.Rotation(Z, X)))
- kind: degenerate
  shows: latent
  edits:
  - find: |2
          if abs(start_diameter - end_diameter) < EPS:
              return Part.makeCylinder(start_diameter / 2, axis.Length, start, axis)
    replace: ''
    shop: true
- kind: order
  shows: latent
  edits:
  - find: |
      blank = blank.makeFillet(EASE, [edge for edge in uprights_of(blank, Y) if near(edge.CenterOfMass.z, 0)])
    replace: ''
  - find: |
      publish(doc, "Block", without(blank, gallery, seat, sensor, *feeds, *mounts))
    replace: |
      drilled = without(blank, gallery, seat, sensor, *feeds, *mounts)
      heel = [edge for edge in uprights_of(drilled, Y) if near(edge.CenterOfMass.z, 0)]
      publish(doc, "Block", drilled.makeFillet(EASE, heel))
- kind: kernel
  shows: latent
  edits:
  - find: |
      bar = block((0, length), (-WIDTH / 2, WIDTH / 2), (0, HEIGHT))
      long_edges = [edge for edge in uprights_of(bar, X) if near(edge.CenterOfMass.z, HEIGHT)]
      blank = blank.common(bar.makeChamfer(CHAMFER, long_edges))
    replace: |
      long_edges = [edge for edge in uprights_of(blank, X) if near(edge.CenterOfMass.z, HEIGHT)]
      blank = blank.makeChamfer(CHAMFER, long_edges)
- kind: placement
  shows: latent
  edits:
  - find: |
      dip_rod.Placement.move(X * stations[-1])
    replace: |
      dip_rod.Placement.Base = X * stations[-1]
- kind: interaction
  shows: latent
  edits:
  - find: |
      sensor_mouth = Vector(length - END / 2, min(WIDTH / 2, leg(NOSE, NOSE - END / 2)), SENSOR_Z)
    replace: |
      sensor_mouth = Vector(length - END / 2, WIDTH / 2, SENSOR_Z)
oddities:
- find: |2
        mounts.append(rod(MOUNT, foot, foot + Z * (HEIGHT + 2)))
  replace: |2
        mounts.append(rod(MOUNT, foot, foot + Z * (WIDTH + HEIGHT)))
- find: |2
        return vector / vector.Length
  replace: |2
        return Vector(vector).normalize()
  shop: true
