style: part
parameters:
  STEP: [30, 110, 5]
  NOSE: [4, 16, 2]
  FOOT: [50, 100, 5]
  LENGTH: [80, 150, 5]
  THICKNESS: [8, 20, 2]
  CHOCK: [4, 20, 2]
  ROLLER: [10, 30, 2]
  BAR: [6, 40, 2]
hidden:
- {STEP: 110, NOSE: 6, FOOT: 55, LENGTH: 85, THICKNESS: 20, CHOCK: 4, ROLLER: 30, BAR: 6}
- {STEP: 30, NOSE: 16, FOOT: 100, LENGTH: 115, THICKNESS: 16, CHOCK: 6, ROLLER: 10, BAR: 40}
- {STEP: 70, NOSE: 16, FOOT: 60, LENGTH: 80, THICKNESS: 8, CHOCK: 20, ROLLER: 24, BAR: 20}
- {STEP: 90, NOSE: 10, FOOT: 50, LENGTH: 140, THICKNESS: 12, CHOCK: 8, ROLLER: 14, BAR: 36}
faults:
- kind: limit
  shows: latent
  edits:
  - find: |
      anchor_depth = min(ANCHOR_DEPTH, STEP - FLOOR - ANCHOR / 2 / tan(59))
    replace: |
      anchor_depth = min(ANCHOR_DEPTH, STEP - FLOOR)
- kind: geometry
  shows: silent
  edits:
  - find: |
      slope = heading(to_nose) + asin(NOSE / to_nose.Length)
    replace: |
      slope = heading(to_nose + polar(NOSE, 135))
- kind: regime
  shows: latent
  edits:
  - find: |
      if leg(to_nose.Length, NOSE) > LENGTH:
    replace: |
      if math.hypot(FOOT, STEP - NOSE) > LENGTH:
- kind: regime
  shows: latent
  edits:
  - find: |2
          if LENGTH * sin(slope) > centre.y:
              slope = heading(crossing(foot, LENGTH, centre, NOSE) - foot)
    replace: ''
- kind: pattern
  shows: latent
  edits:
  - find: |
      count = math.floor((LENGTH - CLEAT_START - CLEAT) / CLEAT_PITCH) + 1
    replace: |
      count = len(range(CLEAT_START, LENGTH - CLEAT, CLEAT_PITCH))
- kind: reach
  shows: latent
  edits:
  - find: |
      spill = HOLE / 2 * tan(slope) + 1
    replace: |
      spill = HOLE / 2 + 1
- kind: reach
  shows: latent
  edits:
  - find: |
      through = (THICKNESS + CLEAT) / cos(slope)
    replace: |
      through = THICKNESS * (1 + sin(slope))
- kind: regime
  shows: latent
  edits:
  - find: |
      touch_z = min(CHOCK, THICKNESS * cos(slope))
    replace: |
      touch_z = THICKNESS * cos(slope)
- kind: geometry
  shows: silent
  edits:
  - find: |
      roller_x = -FOOT + ROLLER / 2 / tan(slope / 2)
    replace: |
      roller_x = -FOOT + ROLLER / 2 / sin(slope / 2)
- kind: kernel
  shows: silent
  edits:
  - find: |2
          return face.normalAt(0, 0)
    replace: |2
          return face.Surface.Axis
    shop: true
- kind: regime
  shows: latent
  edits:
  - find: |
      scotch_x = roller_x + leg(ROLLER / 2, max(ROLLER / 2 - SCOTCH, 0))
    replace: |
      scotch_x = roller_x + ROLLER / 2
- kind: geometry
  shows: latent
  edits:
  - find: |
      along = leg(BAR / 2, max(BAR / 2 - CLEAT, 0))
    replace: |
      along = leg(BAR / 2, BAR / 2 - CLEAT)
- kind: interaction
  shows: latent
  edits:
  - find: |
      if gap < BAR and CLEAT + leg(BAR, gap) / 2 > lift:
          along, lift = gap / 2, CLEAT + leg(BAR, gap) / 2
    replace: ''
- kind: regime
  shows: latent
  edits:
  - find: |
      reach = min(LENGTH * cos(slope), (STEP + STOP) / tan(slope)) - FOOT
    replace: |
      reach = (STEP + STOP) / tan(slope) - FOOT
- kind: limit
  shows: latent
  edits:
  - find: |
      stop_x = max(reach, NOSE)
    replace: |
      stop_x = max(reach, 0)
- kind: interaction
  shows: latent
  edits:
  - find: |
      peaks = [Vector(LENGTH, 0, THICKNESS), Vector(starts[-1] + CLEAT, 0, THICKNESS + CLEAT)]
      post_z = max(lean.multVec(peak).z for peak in peaks)
    replace: |
      post_z = lean.multVec(Vector(LENGTH, 0, THICKNESS)).z
oddities:
- find: |
    nose_edge = [edge for edge in uprights_of(step, Y) if near(edge.CenterOfMass.x, 0) and near(edge.CenterOfMass.z, STEP)]
  replace: |
    nose_edge = [max(uprights_of(step, Y), key=lambda edge: edge.CenterOfMass.z - edge.CenterOfMass.x)]
- find: |
    tread = next(face for face in step.Faces if near(face.CenterOfMass.z, STEP))
  replace: |
    tread = max((face for face in step.Faces if face.CenterOfMass.z > STEP - NOSE / 2), key=lambda face: face.Area)
- find: |2
        return vector / vector.Length
  replace: |2
        return Vector(vector).normalize()
  shop: true
