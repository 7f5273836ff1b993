style: part
parameters:
  BASE: [30, 50, 2]
  NOSE: [10, 36, 2]
  LIFT: [8, 20, 1]
  TURN: [0, 355, 5]
  OFFSET: [-10, 10, 2]
  ROLLER: [12, 24, 2]
  TAPPET: [12, 40, 2]
hidden:
- {BASE: 40, NOSE: 12, LIFT: 20, TURN: 140, OFFSET: -8, ROLLER: 12, TAPPET: 12}
- {BASE: 30, NOSE: 36, LIFT: 16, TURN: 60, OFFSET: -10, ROLLER: 24, TAPPET: 20}
- {BASE: 50, NOSE: 10, LIFT: 18, TURN: 225, OFFSET: 6, ROLLER: 14, TAPPET: 14}
- {BASE: 44, NOSE: 14, LIFT: 20, TURN: 45, OFFSET: 4, ROLLER: 16, TAPPET: 40}
faults:
- kind: reach
  shows: silent
  edits:
  - find: |
      keyway = block((-BORE / 2 - KEY_DEPTH, 0), (-KEY / 2, KEY / 2), (-1, THICKNESS + 1))
    replace: |
      keyway = block((-BORE / 2 - KEY_DEPTH, -BORE / 2 + 0.2), (-KEY / 2, KEY / 2), (-1, THICKNESS + 1))
- kind: geometry
  shows: latent
  edits:
  - find: |
      timing_x = (BORE / 2 + tip) / 2
    replace: |
      timing_x = (BORE / 2 + max(tip, throw + BASE / 2 - LIFT)) / 2
- kind: geometry
  shows: latent
  edits:
  - find: |2
              centre = Vector(OFFSET, ((BASE + ROLLER) / 2 - OFFSET * normal.x) / normal.y, 0)
    replace: |2
              centre = Vector(OFFSET, (BASE + ROLLER) / 2 / normal.y - OFFSET * normal.x, 0)
- kind: branch
  shows: latent
  edits:
  - find: |2
              along = normal.cross(Z) * side
    replace: |2
              along = normal.cross(Z)
- kind: reach
  shows: latent
  edits:
  - find: |
      stem_foot = axle.y
    replace: |
      stem_foot = axle.y + ROLLER / 3
- kind: geometry
  shows: silent
  edits:
  - find: |
      hollow = rod(ROLLER + 2 * PLAY, axle - Z, axle + Z * (THICKNESS + 1))
    replace: |
      hollow = rod(ROLLER + PLAY, axle - Z, axle + Z * (THICKNESS + 1))
- kind: branch
  shows: latent
  edits:
  - find: |2
          wrap = math.degrees(math.acos((first_diameter - second_diameter) / 2 / span))
    replace: |2
          wrap = math.degrees(math.asin(math.sqrt(span**2 - (first_diameter - second_diameter) ** 2 / 4) / span))
    shop: true
- kind: geometry
  shows: latent
  edits:
  - find: |
      stops = [lowest((-land, land))]
    replace: |
      stops = [lowest((-lane, lane))]
- kind: reach
  shows: latent
  edits:
  - find: |
      set_screw = rod(SET_SCREW, Z * THICKNESS / 2, Vector(-BASE / 2 - 1, 0, THICKNESS / 2))
    replace: |
      set_screw = rod(SET_SCREW, Z * THICKNESS / 2, Vector(-throw - 1, 0, THICKNESS / 2))
- kind: regime
  shows: latent
  edits:
  - find: |
      if NOSE > 2 * RIM:
          edge = belt(floor, BASE - 2 * RIM, floor + X * throw, NOSE - 2 * RIM)
      else:
          heel = [floor + polar(BASE / 2 - RIM, angle) for angle in (wrap, 180, -wrap)]
          apex = floor + X * (BASE / 2 - RIM) / cos(wrap)
          edge = Part.Wire([arc(*heel), line(heel[2], apex), line(apex, heel[0])])
    replace: |
      edge = belt(floor, BASE - 2 * RIM, floor + X * throw, max(NOSE - 2 * RIM, 1))
oddities:
- find: |2
        return vector / vector.Length
  replace: |2
        return Vector(vector).normalize()
  shop: true
- find: |2
        return Part.makeCylinder(diameter / 2, axis.Length, start, axis)
  replace: |2
        return Part.makeCylinder(diameter / 2, axis.Length, start, axis, 360)
  shop: true
- find: |
    corners = [Vector(x, y, 0) for x, y in half] + [Vector(-x, y, 0) for x, y in reversed(half)]
  replace: |
    corners = [Vector(-x, y, 0) for x, y in half] + [Vector(x, y, 0) for x, y in half[::-1]]
