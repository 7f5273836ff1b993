style: part
parameters:
  INLET: [30, 60, 2]
  OUTLET: [30, 60, 2]
  LENGTH: [120, 180, 10]
  WALL: [3, 6, 0.5]
  BRANCH: [12, 20, 2]
  BRANCH_ANGLE: [50, 130, 5]
  BOLTS: [3, 6, 1]
  BALL: [34, 64, 2]
hidden:
- {INLET: 40, OUTLET: 40, LENGTH: 120, WALL: 3, BRANCH: 20, BRANCH_ANGLE: 50, BOLTS: 3, BALL: 44}
- {INLET: 60, OUTLET: 30, LENGTH: 160, WALL: 5, BRANCH: 12, BRANCH_ANGLE: 130, BOLTS: 4, BALL: 40}
- {INLET: 30, OUTLET: 60, LENGTH: 130, WALL: 6, BRANCH: 18, BRANCH_ANGLE: 60, BOLTS: 3, BALL: 46}
- {INLET: 34, OUTLET: 50, LENGTH: 180, WALL: 4.5, BRANCH: 14, BRANCH_ANGLE: 105, BOLTS: 5, BALL: 64}
faults:
- kind: geometry
  shows: silent
  edits:
  - find: |
      radial_wall = WALL * math.hypot(1, slope)
    replace: |
      radial_wall = WALL / math.hypot(1, slope)
- kind: placement
  shows: latent
  edits:
  - find: |2
              centre = face + polar((opening + RIM) / 2, (number + 0.5) * 360 / BOLTS)
    replace: |2
              centre = face + App.Rotation(Z, inwards).multVec(polar((opening + RIM) / 2, (number + 0.5) * 360 / BOLTS))
- kind: masking
  shows: latent
  edits:
  - find: |
      waist = (INLET + OUTLET) / 4 + radial_wall
    replace: |
      waist = (INLET + OUTLET) / 4
  - find: |
      mouth = root + outwards * (to_skin + STUB)
    replace: |
      mouth = root + outwards * (to_skin + radial_wall + STUB)
- kind: geometry
  shows: latent
  edits:
  - find: |
      to_skin = waist / (outwards.x - slope * outwards.z)
    replace: |
      to_skin = waist * (1 + slope * outwards.z) / outwards.x
- kind: reach
  shows: latent
  edits:
  - find: |
      stub = rod(BRANCH + 2 * WALL, root, mouth)
    replace: |
      stub = rod(BRANCH + 2 * WALL, root + outwards * (to_skin - 2 * WALL), mouth)
- kind: reach
  shows: latent
  edits:
  - find: |
      branch_bore = rod(BRANCH, root, mouth + outwards)
    replace: |
      branch_bore = rod(BRANCH, root + outwards * (to_skin - radial_wall - BRANCH / 2), mouth + outwards)
- kind: geometry
  shows: silent
  edits:
  - find: |
      socket = rod(BRANCH + WALL, mouth - outwards * SOCKET, mouth + outwards)
    replace: |
      socket = rod(BRANCH + WALL / 2, mouth - outwards * SOCKET, mouth + outwards)
- kind: reference
  shows: latent
  edits:
  - find: |
      seal = flanges[0].cut(rod(INLET, -Z, top))
    replace: |
      seal = max(flanges, key=lambda disc: disc.Volume).cut(rod(INLET, -Z, top + Z))
- kind: regime
  shows: latent
  edits:
  - find: |
      if slope > 0 and BALL / math.hypot(1, slope) < OUTLET:
    replace: |
      if slope > 0:
- kind: geometry
  shows: latent
  edits:
  - find: |2
          ball_z = (BALL * math.hypot(1, slope) - INLET) / 2 / slope
    replace: |2
          ball_z = (BALL - INLET) / 2 / slope
- kind: geometry
  shows: latent
  edits:
  - find: |
      cap_reach = mouth.x + CAP * outwards.x + flats / 2 / cos(30) * abs(outwards.z)
    replace: |
      cap_reach = mouth.x + CAP * outwards.x + flats / 2 * abs(outwards.z)
- kind: degenerate
  shows: latent
  edits:
  - find: |2
          if abs(start_diameter - end_diameter) < EPS:
              return Part.makeCylinder(start_diameter / 2, axis.Length, start, axis)
    replace: ''
    shop: true
- kind: regime
  shows: latent
  edits:
  - find: |
      boss_face = drain - X * (skin_at(BOSS_Z) + BOSS / 2 * abs(slope) + PROUD)
    replace: |
      boss_face = drain - X * (skin_at(BOSS_Z - BOSS / 2) + PROUD)
- kind: geometry
  shows: latent
  edits:
  - find: |
      belly_z = skin_point.z + PROP_OUT * rise - (BRANCH / 2 + WALL) / outwards.x
    replace: |
      belly_z = skin_point.z + PROP_OUT * rise - (BRANCH / 2 + WALL) * outwards.x
- kind: branch
  shows: latent
  edits:
  - find: |
      prop_z = belly_z - PROP / 2 * abs(rise)
    replace: |
      prop_z = belly_z - PROP / 2 * rise
- kind: geometry
  shows: latent
  edits:
  - find: |
      prop_x = skin_point.x + PROP_OUT
    replace: |
      prop_x = skin_at(root.z) + PROP_OUT
- kind: regime
  shows: latent
  edits:
  - find: |
      band_bore = 2 * max(skin_at(band_z), skin_at(band_z + BAND))
    replace: |
      band_bore = 2 * skin_at(band_z)
- kind: regime
  shows: latent
  edits:
  - find: |
      lid_z = max(LENGTH, ball_z + BALL / 2)
    replace: |
      lid_z = ball_z + BALL / 2
oddities:
- find: |
    casting = without(casting, joined(branch_bore, socket))
  replace: |
    casting = without(casting, socket).cut(branch_bore)
- find: |
    cap = placed(prism(hexagon(flats), Z * CAP), frame(mouth, outwards, Y.cross(outwards)))
  replace: |
    cap = placed(prism(hexagon(flats), Z * CAP), App.Placement(mouth, App.Rotation(Z, outwards)))
- find: |2
        return Part.makeCylinder(diameter / 2, axis.Length, start, axis)
  replace: |2
        return Part.makeCylinder(diameter / 2, axis.Length, start, axis, 360)
  shop: true
