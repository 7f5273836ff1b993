style: assembly
parameters:
  STATIONS: [3, 6, 1]
  APOTHEM: [24, 50, 2]
  START: [0, 90, 5]
  SHIFT: [-6, 6, 2]
  RAKE: [-15, 20, 5]
  BIT_LENGTH: [16, 44, 2]
  HOLDER_LENGTH: [14, 30, 2]
hidden:
- {STATIONS: 3, APOTHEM: 50, START: 20, SHIFT: -6, RAKE: 15, BIT_LENGTH: 24, HOLDER_LENGTH: 14}
- {STATIONS: 5, APOTHEM: 30, START: 45, SHIFT: 4, RAKE: -15, BIT_LENGTH: 44, HOLDER_LENGTH: 24}
- {STATIONS: 6, APOTHEM: 36, START: 10, SHIFT: -4, RAKE: 20, BIT_LENGTH: 16, HOLDER_LENGTH: 30}
- {STATIONS: 4, APOTHEM: 24, START: 70, SHIFT: 6, RAKE: 20, BIT_LENGTH: 44, HOLDER_LENGTH: 18}
faults:
- kind: geometry
  shows: latent
  edits:
  - find: |
      corner_radius = APOTHEM / cos(pitch / 2)
    replace: |
      corner_radius = APOTHEM / sin(pitch / 2)
- kind: geometry
  shows: latent
  edits:
  - find: |
      front_z = SEAT + HOLDER_LENGTH * tan(RAKE)
    replace: |
      front_z = SEAT + HOLDER_LENGTH * sin(RAKE)
- kind: geometry
  shows: silent
  edits:
  - find: |
      bit = block((setback, setback + BIT_LENGTH), (-BIT / 2, BIT / 2), (0, BIT))
    replace: |
      bit = block((setback, setback + BIT_LENGTH - BIT / 2), (-BIT / 2, BIT / 2), (0, BIT))
- kind: placement
  shows: latent
  edits:
  - find: |2
          station = App.Placement(turn.multVec(X * APOTHEM), turn)
    replace: |2
          station = App.Placement(polar(APOTHEM, number * pitch), turn)
- kind: regime
  shows: latent
  edits:
  - find: |2
          return max(math.hypot(APOTHEM + vertex.X, vertex.Y) for vertex in shape.Vertexes)
    replace: |2
          return math.hypot(APOTHEM + shape.BoundBox.XMax, shape.BoundBox.YMax)
- kind: regime
  shows: latent
  edits:
  - find: |
      reaches = [swing(holder), swing(bit)]
    replace: |
      reaches = [swing(bit)]
- kind: regime
  shows: latent
  edits:
  - find: |
      stop = block((min(xs), max(xs)), (min(ys), max(ys)), (-STOP_THICKNESS, 0))
    replace: |
      stop = block((-max(xs), max(xs)), (-max(ys), max(ys)), (-STOP_THICKNESS, 0))
- kind: kernel
  shows: latent
  edits:
  - find: |2
          bar = Part.makeCylinder(diameter / 2, axis.Length, ORIGIN, Z, 180)
          return placed(bar, frame(start, axis, Z.cross(axis)))
    replace: |2
          return Part.makeCylinder(diameter / 2, axis.Length, start, axis, 180)
    shop: true
- kind: placement
  shows: silent
  edits:
  - find: |2
          link.LinkTransform = True
    replace: ''
    shop: true
- kind: interaction
  shows: latent
  edits:
  - find: |
      dowel_at = polar((BORE / 2 + min(corner_radius, BLANK / 2)) / 2, START + pitch / 2)
    replace: |
      dowel_at = polar((BORE / 2 + corner_radius) / 2, START + pitch / 2)
- kind: reach
  shows: latent
  edits:
  - find: |
      coolant = rod(COOLANT, Vector(0, SHIFT, COOLANT_Z), Vector(APOTHEM + 1, SHIFT, COOLANT_Z))
    replace: |
      coolant = rod(COOLANT, Vector(BORE / 4, SHIFT, COOLANT_Z), Vector(APOTHEM + 1, SHIFT, COOLANT_Z))
- kind: geometry
  shows: latent
  edits:
  - find: |
      headroom = ((SEAT + front_z) / 2 - PIN_Z) * cos(RAKE)
    replace: |
      headroom = (SEAT + front_z) / 2 - PIN_Z
- kind: interaction
  shows: latent
  edits:
  - find: |
      setback = (GROOVE_Z - SEAT) * sin(RAKE)
    replace: |
      setback = BIT * tan(RAKE)
- kind: regime
  shows: latent
  edits:
  - find: |
      setback = max(setback, 0)
    replace: ''
- kind: interaction
  shows: latent
  edits:
  - find: |
      reaches.append(min(corner_radius, BLANK / 2))
    replace: |
      reaches.append(corner_radius)
- kind: interaction
  shows: latent
  edits:
  - find: |
      box = bounds(turret)
      xs, ys = (box.XMin, box.XMax), (box.YMin, box.YMax)
    replace: |
      xs, ys = [corner.x for corner in corners], [corner.y for corner in corners]
- kind: regime
  shows: latent
  edits:
  - find: |
      lid_z = max(HEIGHT + KEY / 2, bounds(bit).ZMax) + GAP
    replace: |
      lid_z = HEIGHT + KEY / 2 + GAP
oddities:
- find: |
    publish(doc, "Stop", stop)
  replace: |
    publish(doc, "Stop", stop.removeSplitter())
- find: |2
        return Part.makeCylinder(diameter / 2, axis.Length, start, axis)
  replace: |2
        return Part.makeCylinder(diameter / 2, axis.Length, start, axis, 360)
  shop: true
