style: part
parameters:
  WIDTH: [70, 100, 5]
  HEIGHT: [26, 50, 2]
  MOUTH: [20, 36, 2]
  ANGLE: [60, 130, 5]
  OFFSET: [-8, 8, 2]
  BAR: [8, 60, 2]
  RELIEF: [3, 8, 1]
  TENON_X: [-30, 30, 2]
  KEYWAY_TURN: [-40, 40, 5]
hidden:
- {WIDTH: 100, HEIGHT: 26, MOUTH: 20, ANGLE: 90, OFFSET: 8, BAR: 40, RELIEF: 3, TENON_X: 30, KEYWAY_TURN: 0}
- {WIDTH: 80, HEIGHT: 30, MOUTH: 36, ANGLE: 130, OFFSET: -6, BAR: 10, RELIEF: 8, TENON_X: -30, KEYWAY_TURN: -35}
- {WIDTH: 70, HEIGHT: 50, MOUTH: 36, ANGLE: 60, OFFSET: -4, BAR: 24, RELIEF: 6, TENON_X: -26, KEYWAY_TURN: 5}
- {WIDTH: 90, HEIGHT: 46, MOUTH: 24, ANGLE: 70, OFFSET: 4, BAR: 12, RELIEF: 5, TENON_X: -10, KEYWAY_TURN: 40}
faults:
- kind: geometry
  shows: latent
  edits:
  - find: |
      spill = MOUTH / 2 + tan(half)
    replace: |
      spill = MOUTH / 2 + 1
- kind: reach
  shows: latent
  edits:
  - find: |
      relief = block((OFFSET - RELIEF / 2, OFFSET + RELIEF / 2), (-1, LENGTH + 1), (floor_z, apex_z + RELIEF))
    replace: |
      relief = block((OFFSET - RELIEF / 2, OFFSET + RELIEF / 2), (-1, LENGTH + 1), (floor_z, floor_z + 2 * RELIEF_DEPTH))
- kind: geometry
  shows: silent
  edits:
  - find: |
      land_edge = WIDTH / 2 - CHAMFER
    replace: |
      land_edge = WIDTH / 2
- kind: reach
  shows: latent
  edits:
  - find: |
      air = rod(AIR, air_mouth - unit(air_end - air_mouth) * AIR, air_end)
    replace: |
      air = rod(AIR, air_mouth - unit(air_end - air_mouth) * 1, air_end)
- kind: regime
  shows: latent
  edits:
  - find: |
      if radius * cos(half) > MOUTH / 2:
          axis_z = HEIGHT + leg(radius, MOUTH / 2)
    replace: |
      if axis_z - radius > HEIGHT:
          axis_z = HEIGHT + leg(radius, MOUTH / 2)
- kind: regime
  shows: latent
  edits:
  - find: |
      if radius * cos(half) < RELIEF / 2:
          axis_z = apex_z + RELIEF / 2 / tan(half) + leg(radius, RELIEF / 2)
    replace: ''
- kind: masking
  shows: latent
  edits:
  - find: |
      strap_z = HEIGHT + stand
    replace: |
      strap_z = axis_z + radius
  - find: |2
          (strap_z, strap_z + STRAP),
    replace: |2
          (strap_z + GAP, strap_z + GAP + STRAP),
- kind: reach
  shows: latent
  edits:
  - find: |
      clearances = [rod(SCREW, foot, foot + Z * (stand + STRAP + 1)) for foot in screws]
    replace: |
      clearances = [rod(SCREW, foot, foot + Z * (HEIGHT + STRAP + 1)) for foot in screws]
- kind: order
  shows: latent
  edits:
  - find: |
      heel = [edge for edge in uprights_of(blank, Y) if near(edge.CenterOfMass.z, 0) and edge.CenterOfMass.x < 0]
      blank = without(blank.makeChamfer(HEEL, heel), wheel)
    replace: |
      blank = without(blank, wheel)
  - find: |
      blank = blank.cut(tenon)
    replace: |
      blank = blank.cut(tenon)
      heel = [edge for edge in uprights_of(blank, Y) if near(edge.CenterOfMass.x + edge.CenterOfMass.z, -WIDTH / 2)]
      blank = blank.makeChamfer(HEEL, heel)
- kind: shadow
  shows: latent
  edits:
  - find: |
      flank = WIDTH / 2
      toe = block((flank, flank + TOE), (0, LENGTH), (0, TOE_HEIGHT))
      bolt = Vector(flank + TOE / 2, LENGTH / 2, 0)
    replace: |
      half = WIDTH / 2
      toe = block((half, half + TOE), (0, LENGTH), (0, TOE_HEIGHT))
      bolt = Vector(half + TOE / 2, LENGTH / 2, 0)
- kind: interaction
  shows: latent
  edits:
  - find: |
      screw_y = (LENGTH - max(HEIGHT - WHEEL_Z, 0)) / 2
    replace: |
      screw_y = LENGTH / 2
- kind: geometry
  shows: latent
  edits:
  - find: |
      screws = [Vector((OFFSET + side * (MOUTH / 2 + land_edge)) / 2, screw_y, HEIGHT) for side in (-1, 1)]
    replace: |
      screws = [Vector(OFFSET + side * (MOUTH / 2 + land_edge) / 2, screw_y, HEIGHT) for side in (-1, 1)]
- kind: interaction
  shows: latent
  edits:
  - find: |2
          metal = HEIGHT - TENON_DEPTH if abs(mouth.x - TENON_X) < TENON / 2 else HEIGHT
          tap_depth = min(TAP_DEPTH, metal - FLOOR - SCREW / 2 / tan(59))
    replace: |2
          tap_depth = min(TAP_DEPTH, HEIGHT - FLOOR - SCREW / 2 / tan(59))
- kind: kernel
  shows: latent
  edits:
  - find: |
      box = bounds(body)
    replace: |
      box = body.BoundBox
- kind: interaction
  shows: latent
  edits:
  - find: |
      crown_z = bounds(bar).ZMax
    replace: |
      crown_z = axis_z + radius
- kind: limit
  shows: latent
  edits:
  - find: |
      stand = max(crown_z + GAP - HEIGHT, SPACER_MIN)
    replace: |
      stand = max(crown_z - HEIGHT, SPACER_MIN) + GAP
- kind: interaction
  shows: latent
  edits:
  - find: |
      stop_x = WIDTH / 2 + leg(STOP / 2, max(stop_z - (HEIGHT - CHAMFER), 0))
    replace: |
      stop_x = WIDTH / 2 + STOP / 2
- kind: state
  shows: latent
  edits:
  - find: |
      rule.Placement = App.Placement(Vector(-WIDTH / 2, 0, RULE_WIDTH / 2), App.Rotation(X, 90)).multiply(rule.Placement)
    replace: |
      rule.Placement = App.Placement(Vector(-WIDTH / 2, 0, RULE_WIDTH / 2), App.Rotation(X, 90))
- kind: state
  shows: latent
  edits:
  - find: |2
          shape.translate(Vector(OFFSET, -WIPER, HEIGHT - WIPER_DROP))
    replace: |2
          shape.Placement.Base = Vector(OFFSET, -WIPER, HEIGHT - WIPER_DROP)
oddities:
- find: |2
        return math.tan(math.radians(degrees))
  replace: |2
        return math.tan(degrees / 180 * math.pi - math.pi)
  shop: true
- find: |2
        return vector / vector.Length
  replace: |2
        return Vector(vector).normalize()
  shop: true
