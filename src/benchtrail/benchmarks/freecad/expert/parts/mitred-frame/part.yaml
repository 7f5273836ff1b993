style: part
parameters:
  BAR: [8, 16, 2]
  KNEE: [60, 110, 5]
  PEAK_X: [50, 130, 5]
  PEAK_Z: [70, 140, 5]
  SPAN: [100, 190, 5]
  BRACE_Z: [15, 35, 5]
  SLEEVE_X: [25, 95, 5]
hidden:
- {BAR: 16, KNEE: 70, PEAK_X: 60, PEAK_Z: 110, SPAN: 190, BRACE_Z: 15, SLEEVE_X: 95}
- {BAR: 8, KNEE: 110, PEAK_X: 130, PEAK_Z: 80, SPAN: 100, BRACE_Z: 20, SLEEVE_X: 90}
- {BAR: 16, KNEE: 60, PEAK_X: 130, PEAK_Z: 140, SPAN: 100, BRACE_Z: 35, SLEEVE_X: 50}
- {BAR: 10, KNEE: 100, PEAK_X: 70, PEAK_Z: 70, SPAN: 160, BRACE_Z: 15, SLEEVE_X: 25}
faults:
- kind: reach
  shows: latent
  edits:
  - find: |
      overrun = BAR / 2 * leg(1, rake) / rake + 1
    replace: |
      overrun = BAR / 2 * leg(1, rake) + 1
- kind: geometry
  shows: latent
  edits:
  - find: |
      far_x = SPAN + (PEAK_X - SPAN) * BRACE_Z / PEAK_Z
    replace: |
      far_x = SPAN - abs(SPAN - PEAK_X) * BRACE_Z / KNEE
- kind: reach
  shows: latent
  edits:
  - find: |
      brace = rod(BRACE, Z * BRACE_Z, Vector(far_x, 0, BRACE_Z))
    replace: |
      brace = rod(BRACE, Z * BRACE_Z, Vector(far_x - BAR / 2 / rake + 0.5, 0, BRACE_Z))
- kind: geometry
  shows: silent
  edits:
  - find: |
      hole = rod(HOLE, corners[2] - Y * BAR, corners[2] + Y * BAR)
    replace: |
      hole = rod(HOLE, corners[2] - Y * BAR, corners[2] + Y * BAR).translated((runs[1] - runs[2]) * 0.5)
- kind: geometry
  shows: latent
  edits:
  - find: |
      footprints = {"Near": (0, BAR), "Far": (SPAN, BAR / rake)}
    replace: |
      footprints = {"Near": (0, BAR), "Far": (SPAN, BAR * (1 + abs(runs[2].x) ** 2 / 2))}
- kind: geometry
  shows: latent
  edits:
  - find: |2
                  fixing_x = i * (plate_length / 2 - FIXING_INSET)
    replace: |2
                  fixing_x = i * (BAR / 2 + MARGIN - FIXING_INSET)
- kind: regime
  shows: latent
  edits:
  - find: |
      members = list(zip(corners, corners[1:], strict=False))
    replace: |
      members = list(zip(corners, corners[1:3], strict=False))
- kind: kernel
  shows: latent
  edits:
  - find: |
      rooms = [(nearest_on(*ends, centre) - centre).Length - BAR / 2 for ends in members]
    replace: |
      rooms = [centre.distanceToLine(*ends) - BAR / 2 for ends in members[:1] + members[2:]] + [PEAK_Z - SLEEVE_Z - BAR / 2]
- kind: geometry
  shows: latent
  edits:
  - find: |
      rooms.append(SLEEVE_Z - BRACE_Z - BRACE / 2)
    replace: |
      rooms.append(SLEEVE_Z - BRACE_Z - BAR / 2)
- kind: kernel
  shows: silent
  edits:
  - find: |2
          return Part.makePolygon(corners).makePipeShell([section], True, False, 1)
    replace: |2
          return Part.makePolygon(corners).makePipeShell([section], True, False)
    shop: true
- kind: order
  shows: latent
  edits:
  - find: |
      drillings = [hook, *clevises, *dowels]
    replace: |
      bar = without(bar, hook, *clevises, *dowels)
  - find: |
      publish(doc, "Frame", without(joined(bar, brace), hole, *drillings))
    replace: |
      publish(doc, "Frame", joined(bar, brace).cut(hole))
- kind: interference
  shows: latent
  edits:
  - find: |
      hook = rod(HOOK, station - square * BAR / 2, station + square * BAR / 2)
    replace: |
      hook = rod(HOOK, station - square * BAR, station + square * BAR)
- kind: reach
  shows: latent
  edits:
  - find: |2
          dowels.append(rod(DOWEL, foot - up * (PLATE + DOWEL) / up.z, foot + up * DOWEL_DEPTH))
    replace: |2
          dowels.append(rod(DOWEL, foot - up * (PLATE + 1) / up.z, foot + up * DOWEL_DEPTH))
- kind: state
  shows: latent
  edits:
  - find: |
      bar = mitred([*corners[:3], corners[3] + runs[2] * overrun], rectangle(BAR, BAR, 0))
    replace: |
      bar = mitred([*corners[:3], corners[3].add(runs[2].multiply(overrun))], rectangle(BAR, BAR, 0))
oddities:
- find: |
    bar = bar.cut(block((-BAR, 2 * SPAN), (-BAR, BAR), (-4 * BAR, 0)))
  replace: |
    bar = bar.common(block((-SPAN, 3 * SPAN), (-BAR, BAR), (0, 2 * (KNEE + PEAK_Z))))
- find: |2
        return vector / vector.Length
  replace: |2
        return Vector(vector).normalize()
  shop: true
- find: |
    square = runs[1].cross(Y)
  replace: |
    square = Vector(-runs[1].z, 0, runs[1].x)
