style: partdesign
parameters:
  LENGTH: [50, 90, 5]
  WIDTH: [46, 60, 2]
  TOE: [6, 16, 2]
  HEIGHT: [30, 70, 2]
  SLOPE: [15, 55, 5]
  ASIDE: [-6, 6, 2]
  SEAT_DEPTH: [14, 40, 2]
  CLOCK: [-150, 150, 30]
hidden:
- {LENGTH: 50, WIDTH: 46, TOE: 6, HEIGHT: 70, SLOPE: 20, ASIDE: -6, SEAT_DEPTH: 36, CLOCK: 60}
- {LENGTH: 50, WIDTH: 60, TOE: 16, HEIGHT: 70, SLOPE: 45, ASIDE: 4, SEAT_DEPTH: 40, CLOCK: -120}
- {LENGTH: 90, WIDTH: 52, TOE: 8, HEIGHT: 34, SLOPE: 40, ASIDE: 6, SEAT_DEPTH: 34, CLOCK: 150}
- {LENGTH: 70, WIDTH: 48, TOE: 14, HEIGHT: 60, SLOPE: 55, ASIDE: -2, SEAT_DEPTH: 14, CLOCK: -30}
faults:
- kind: limit
  shows: latent
  edits:
  - find: |
      crest_z = TOE + crest_x * tan(SLOPE)
    replace: |
      crest_z = HEIGHT
- kind: reference
  shows: latent
  edits:
  - find: |
      facing = [face for face in wedge.Shape.Faces if near(outward(face).dot(normal), 1)]
    replace: |
      facing = sorted((face for face in wedge.Shape.Faces if outward(face).z > 0.1), key=lambda face: -face.Area)
- kind: attachment
  shows: silent
  edits:
  - find: |2
          sketch.AttachmentOffset = axes.multiply(App.Placement(Z * height, App.Rotation()))
    replace: |2
          sketch.AttachmentOffset = App.Placement(Z * height, App.Rotation()).multiply(axes)
- kind: geometry
  shows: latent
  edits:
  - find: |
      to_underside = (mouth.z - FLOOR - SEAT / 2 * sin(SLOPE)) / cos(SLOPE)
    replace: |
      to_underside = (mouth.z - FLOOR) / cos(SLOPE) - SEAT / 2 * sin(SLOPE)
- kind: geometry
  shows: latent
  edits:
  - find: |
      to_back = (LENGTH - FLOOR - mouth.x - SEAT / 2 * cos(SLOPE)) / sin(SLOPE)
    replace: |
      to_back = (LENGTH - FLOOR - centre.x - SEAT / 2 * cos(SLOPE)) / sin(SLOPE)
- kind: limit
  shows: latent
  edits:
  - find: |
      floor = mouth - normal * depth
    replace: |
      floor = mouth - normal * min(SEAT_DEPTH, to_underside)
- kind: attachment
  shows: latent
  edits:
  - find: |
      cable = draw_circle(sketch_on(body, "YZ_Plane", LENGTH), CABLE, floor.y, floor.z)
    replace: |
      cable = draw_circle(sketch_on(body, "YZ_Plane", LENGTH), CABLE, -floor.y, floor.z)
- kind: placement
  shows: latent
  edits:
  - find: |
      turn = axes.Rotation.multiply(App.Rotation(Z, CLOCK))
    replace: |
      turn = App.Rotation(CLOCK, -SLOPE, 0)
- kind: geometry
  shows: latent
  edits:
  - find: |
      rim_x = spot_x - SPOT / 2
    replace: |
      rim_x = spot_x - SPOT / 2 * cos(SLOPE)
- kind: reach
  shows: latent
  edits:
  - find: |
      feature(body, "Pocket", "Spots", Profile=spots, Type="ThroughAll", Reversed=True)
    replace: |
      feature(body, "Pocket", "Spots", Profile=spots, Length=SPOT_DEPTH + SPOT / 2, Reversed=True)
- kind: attachment
  shows: latent
  edits:
  - find: |
      grub = draw_circle(sketch_on(body, "XZ_Plane", -aim.y), CLAMP, aim.x, aim.z)
    replace: |
      grub = draw_circle(sketch_on(body, "XZ_Plane", aim.y), CLAMP, aim.x, aim.z)
oddities:
- find: |
    feature(body, "Pocket", "Screws", Profile=screws, Length=crest_z, Reversed=True)
  replace: |
    feature(body, "Pocket", "Screws", Profile=screws, Length=2 * HEIGHT, SideType="Symmetric")
- find: |2
        return math.tan(math.radians(degrees))
  replace: |2
        return math.tan(degrees / 180 * math.pi - math.pi)
  shop: true
