style: part
parameters:
  WIDTH: [100, 130, 10]
  HEIGHT: [26, 40, 2]
  DEPTH: [8, 18, 1]
  MOUTH: [44, 64, 2]
  LEFT: [45, 75, 5]
  RIGHT: [45, 75, 5]
  ROLLER: [6, 22, 1]
  SLIP: [4, 20, 2]
  PROBE_X: [-40, 40, 1]
hidden:
- {WIDTH: 100, HEIGHT: 26, DEPTH: 8, MOUTH: 64, LEFT: 45, RIGHT: 70, ROLLER: 20, SLIP: 4, PROBE_X: -14}
- {WIDTH: 130, HEIGHT: 40, DEPTH: 18, MOUTH: 44, LEFT: 75, RIGHT: 45, ROLLER: 7, SLIP: 20, PROBE_X: 26}
- {WIDTH: 120, HEIGHT: 32, DEPTH: 12, MOUTH: 56, LEFT: 50, RIGHT: 55, ROLLER: 14, SLIP: 6, PROBE_X: 27}
- {WIDTH: 110, HEIGHT: 36, DEPTH: 9, MOUTH: 60, LEFT: 70, RIGHT: 65, ROLLER: 21, SLIP: 12, PROBE_X: -7}
faults:
- kind: geometry
  shows: latent
  edits:
  - find: |2
          return MOUTH / 2 + LIP / tan(flanks[side])
    replace: |2
          return MOUTH / 2 + LIP / tan((LEFT + RIGHT) / 2)
- kind: geometry
  shows: silent
  edits:
  - find: |
      oil_mouth = Vector((root_x(1) + MOUTH / 2) / 2, LENGTH / 2, HEIGHT - DEPTH / 2)
    replace: |
      oil_mouth = Vector((root_x(1) + lip_x(1)) / 2, LENGTH / 2, HEIGHT - (DEPTH + LIP) / 2)
- kind: placement
  shows: latent
  edits:
  - find: |
      into = X * sin(RIGHT) + Z * cos(RIGHT)
    replace: |
      into = X * sin(LEFT) + Z * cos(LEFT)
- kind: reach
  shows: latent
  edits:
  - find: |
      oil = rod(OIL, oil_mouth - into * 0.5, oil_mouth + into * WIDTH)
    replace: |
      oil = rod(OIL, oil_mouth - into * 0.5, oil_mouth + into * (DEPTH / 2 / cos(RIGHT) + OIL))
- kind: limit
  shows: latent
  edits:
  - find: |
      screw_depth = min(SCREW_DEPTH, HEIGHT - FLOOR - SCREW / 2 / tan(59))
    replace: |
      screw_depth = min(SCREW_DEPTH, HEIGHT - FLOOR - SCREW / 2 * cos(59))
- kind: regime
  shows: latent
  edits:
  - find: |2
          if radius * (1 + cos(angle)) <= DEPTH - LIP:
    replace: |2
          if radius * (1 + cos(angle)) <= DEPTH:
- kind: geometry
  shows: latent
  edits:
  - find: |2
              return root_x(side) - radius / tan(angle / 2)
    replace: |2
              return root_x(side) - radius * tan(angle)
- kind: regime
  shows: latent
  edits:
  - find: |2
          touch_z = clamp(radius, DEPTH - LIP, DEPTH)
    replace: |2
          touch_z = DEPTH - LIP
- kind: regime
  shows: latent
  edits:
  - find: |
      standoff = leg(radius, max(radius - SLIP, 0))
    replace: |
      standoff = radius
- kind: geometry
  shows: latent
  edits:
  - find: |
      slip_xs = (centres[0].x + standoff, centres[1].x - standoff)
    replace: |
      slip_xs = (standoff - centres[1].x, centres[1].x - standoff)
- kind: regime
  shows: latent
  edits:
  - find: |
      overhangs = [max(lip_x(side), root_x(side) - SLIP / tan(flanks[side])) for side in flanks]
      slip_xs = (max(slip_xs[0], -overhangs[0]), min(slip_xs[1], overhangs[1]))
    replace: ''
- kind: regime
  shows: latent
  edits:
  - find: |
      bridge_z = floor_z + max(DEPTH, ROLLER, SLIP)
    replace: |
      bridge_z = max(HEIGHT, floor_z + ROLLER)
- kind: placement
  shows: latent
  edits:
  - find: |
      middle = Vector(sum(slip_xs) / 2, -1, floor_z + SLIP / 2)
    replace: |
      middle = Vector((centres[0].x + centres[1].x) / 2, -1, floor_z + SLIP / 2)
- kind: limit
  shows: latent
  edits:
  - find: |
      finger = rod(min(FINGER, SLIP - 2 * LAND), middle, middle + Y * (LENGTH + 2))
    replace: |
      finger = rod(min(FINGER, SLIP - LAND), middle, middle + Y * (LENGTH + 2))
- kind: interaction
  shows: latent
  edits:
  - find: |2
              if ROLLER > DEPTH:
                  inner = max(inner, roller_x(side) + leg(radius, max(DEPTH - radius, 0)))
    replace: ''
- kind: clearance
  shows: latent
  edits:
  - find: |
      if slip_xs[0] - PROBE / 2 < PROBE_X < slip_xs[1] + PROBE / 2:
    replace: |
      if slip_xs[0] < PROBE_X < slip_xs[1]:
- kind: geometry
  shows: latent
  edits:
  - find: |2
          aside = max(abs(PROBE_X - centre.x) - PROBE / 2, 0)
    replace: |2
          aside = abs(PROBE_X - centre.x)
oddities:
- find: |
    groove = side_prism(wall(1) + wall(-1)[::-1], -1, LENGTH + 2)
  replace: |
    groove = side_prism(wall(-1) + wall(1)[::-1], LENGTH + 1, -LENGTH - 2)
- find: |2
        return math.tan(math.radians(degrees))
  replace: |2
        return math.tan(degrees / 180 * math.pi - math.pi)
  shop: true
- find: |2
        return Part.makeCylinder(diameter / 2, axis.Length, start, axis)
  replace: |2
        return Part.makeCylinder(diameter / 2, axis.Length, start, axis, 360)
  shop: true
