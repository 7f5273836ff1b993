style: part
parameters:
  ARM_A: [50, 100, 5]
  ARM_B: [45, 100, 1]
  OPENING: [30, 230, 5]
  HUB: [30, 50, 2]
  EYE: [20, 34, 2]
  BORE: [10, 16, 2]
  THICKNESS: [8, 16, 1]
hidden:
- {ARM_A: 50, ARM_B: 50, OPENING: 230, HUB: 30, EYE: 34, BORE: 12, THICKNESS: 8}
- {ARM_A: 70, ARM_B: 45, OPENING: 180, HUB: 30, EYE: 34, BORE: 10, THICKNESS: 16}
- {ARM_A: 100, ARM_B: 45, OPENING: 30, HUB: 50, EYE: 20, BORE: 14, THICKNESS: 12}
- {ARM_A: 50, ARM_B: 60, OPENING: 60, HUB: 40, EYE: 24, BORE: 14, THICKNESS: 15}
faults:
- kind: limit
  shows: latent
  edits:
  - find: |2
          if outer >= inner:
    replace: |2
          if eye.Length - (HUB + EYE) / 2 >= 2 * LAND:
- kind: branch
  shows: latent
  edits:
  - find: |
      key_angle = OPENING / 2 + 180
    replace: |
      key_angle = math.degrees(eyes[0].getAngle(eyes[1])) / 2 + 180
- kind: geometry
  shows: silent
  edits:
  - find: |
      key_floor = leg(BORE, KEY_WIDTH) / 2 + KEY_DEPTH
    replace: |
      key_floor = leg(BORE, KEY_WIDTH / 2) / 2 + KEY_DEPTH
- kind: reach
  shows: latent
  edits:
  - find: |
      set_screw = rod(SET_SCREW, Vector(BORE / 2, 0, screw_z), Vector(HUB / 2 + 1, 0, screw_z))
    replace: |
      set_screw = rod(SET_SCREW, Vector(BORE / 2, 0, screw_z), Vector(key_floor + HUB / 4 + 1, 0, screw_z))
- kind: regime
  shows: latent
  edits:
  - find: |
      if (stop - eyes[0]).dot(polar(1, flank_normal + 90)) > 0:
          stop = crossing(eyes[0], (EYE + STOP) / 2, ORIGIN, STOP_RADIUS)
    replace: ''
- kind: degenerate
  shows: latent
  edits:
  - find: |2
          if span < EPS:
              return circle(max(first_diameter, second_diameter), first)
    replace: ''
    shop: true
- kind: branch
  shows: latent
  edits:
  - find: |2
          wrap = math.degrees(math.acos((first_diameter - second_diameter) / 2 / span))
    replace: |2
          wrap = math.degrees(math.asin(math.sqrt(span**2 - (first_diameter - second_diameter) ** 2 / 4) / span))
    shop: true
- kind: interference
  shows: latent
  edits:
  - find: |2
              windows.append(prism(outline, Z * (THICKNESS + 1)))
    replace: |2
              windows.append(prism(outline, Z * (THICKNESS + 2)))
- kind: interference
  shows: latent
  edits:
  - find: |
      nut_flat = block((HUB / 2 - NUT_FLAT, HUB / 2), (-HUB / 3, HUB / 3), (THICKNESS, HUB_HEIGHT + 1))
    replace: |
      nut_flat = block((HUB / 2 - NUT_FLAT, HUB), (-HUB, HUB), (THICKNESS, HUB_HEIGHT + 1))
- kind: order
  shows: latent
  edits:
  - find: |
      arms = [prism(belt(ORIGIN, HUB, eye, EYE), Z * THICKNESS) for eye in eyes]
    replace: |
      arms = [prism(belt(ORIGIN, HUB, eye, EYE), Z * THICKNESS).cut(rod(BUSH, eye, eye + Z * THICKNESS)) for eye in eyes]
  - find: |
      seats = [rod(BUSH, eye - Z, eye + Z * (THICKNESS + 1)) for eye in eyes]
    replace: ''
  - find: |
      lever = without(lever, bore, seal, *keyed, *windows, *seats)
    replace: |
      lever = without(lever, bore, seal, *keyed, *windows)
- kind: placement
  shows: latent
  edits:
  - find: |2
          fitted = placed(bush, App.Placement(eye, App.Rotation(Z, heading(eye))))
    replace: |2
          fitted = placed(bush, App.Placement(eye, App.Rotation(Z, math.degrees(X.getAngle(eye)))))
- kind: reference
  shows: latent
  edits:
  - find: |
      nipple_end = Vector(HUB / 2 + NIPPLE_REACH, 0, NIPPLE_Z)
      end_rims = [edge for edge in circles_of(lever) if near((edge.Curve.Center - nipple_end).Length, 0)]
    replace: |
      end_rims = [edge for edge in circles_of(lever) if near(edge.CenterOfMass.x, HUB / 2 + NIPPLE_REACH)]
oddities:
- find: |
    top_rim = [edge for edge in circles_of(hub) if near(edge.CenterOfMass.z, HUB_HEIGHT)]
  replace: |
    top_rim = [hub.Edges[0]]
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
    grease = rod(GREASE, Z * NIPPLE_Z, Vector(HUB / 2 + NIPPLE_REACH + 1, 0, NIPPLE_Z))
  replace: |
    grease = rod(GREASE, Vector(BORE / 4, 0, NIPPLE_Z), Vector(HUB, 0, NIPPLE_Z))
