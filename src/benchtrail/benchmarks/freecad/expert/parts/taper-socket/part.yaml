style: part
parameters:
  MOUTH: [26, 36, 1]
  BORE_ANGLE: [0, 16, 2]
  BORE_DEPTH: [38, 56, 2]
  TIP: [14, 28, 1]
  SHANK_ANGLE: [0, 20, 2]
  SHANK: [24, 70, 2]
  SINK_ANGLE: [60, 120, 30]
  BALL: [6, 36, 1]
hidden:
- {MOUTH: 30, BORE_ANGLE: 16, BORE_DEPTH: 56, TIP: 20, SHANK_ANGLE: 4, SHANK: 40, SINK_ANGLE: 120, BALL: 7}
- {MOUTH: 36, BORE_ANGLE: 16, BORE_DEPTH: 50, TIP: 27, SHANK_ANGLE: 0, SHANK: 30, SINK_ANGLE: 60, BALL: 18}
- {MOUTH: 26, BORE_ANGLE: 0, BORE_DEPTH: 40, TIP: 16, SHANK_ANGLE: 8, SHANK: 24, SINK_ANGLE: 90, BALL: 6}
- {MOUTH: 32, BORE_ANGLE: 6, BORE_DEPTH: 52, TIP: 24, SHANK_ANGLE: 14, SHANK: 24, SINK_ANGLE: 90, BALL: 35}
faults:
- kind: geometry
  shows: silent
  edits:
  - find: |2
          return MOUTH - 2 * (HEIGHT - z) * tan(BORE_ANGLE / 2)
    replace: |2
          return MOUTH - (HEIGHT - z) * tan(BORE_ANGLE)
- kind: degenerate
  shows: latent
  edits:
  - find: |2
          return HEIGHT - (MOUTH - diameter) / 2 / tan(BORE_ANGLE / 2) if BORE_ANGLE else floor_z
    replace: |2
          return HEIGHT - (MOUTH - diameter) / 2 / tan(BORE_ANGLE / 2)
- kind: geometry
  shows: latent
  edits:
  - find: |
      apex_z = top_z - SINK / 2 / tan(half)
    replace: |
      apex_z = top_z - SINK * cos(half)
- kind: regime
  shows: latent
  edits:
  - find: |
      if touch > SINK / 2:
    replace: |
      if BALL > 2 * SINK:
- kind: regime
  shows: latent
  edits:
  - find: |
      if touch < PILOT / 2:
          ball_z = apex_z + PILOT / 2 / tan(half) + leg(BALL, PILOT) / 2
    replace: ''
- kind: regime
  shows: latent
  edits:
  - find: |
      summit = max(HEIGHT, top_z, ball_z + BALL / 2)
    replace: |
      summit = max(top_z, ball_z + BALL / 2)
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
      else:
          stops.append(height_of(head) - SHANK)
    replace: ''
- kind: interaction
  shows: latent
  edits:
  - find: |
      stops = [floor_z, height_of(shoulder) - BEVEL]
    replace: |
      stops = [floor_z, height_of(TIP)]
- kind: interaction
  shows: latent
  edits:
  - find: |
      if ring_z < height_of(shoulder) < ring_top:
          stops[1] = ring_z - BEVEL * max(bore_at(ring_z) - end, 0) / (shoulder - end)
    replace: ''
- kind: interaction
  shows: latent
  edits:
  - find: |
      if BALL > MOUTH:
          ball_z = max(ball_z, HEIGHT + leg(BALL, MOUTH) / 2)
    replace: ''
- kind: interaction
  shows: latent
  edits:
  - find: |
      nose = Vector(shank_at(min(SCREW_Z + SCREW / 2 - tip_z, SHANK)) / 2, 0, SCREW_Z)
    replace: |
      nose = Vector(shank_at(SCREW_Z + SCREW / 2 - tip_z) / 2, 0, SCREW_Z)
- kind: clearance
  shows: latent
  edits:
  - find: |
      if drift_z + DRIFT <= tip_z:
    replace: |
      if tip_z - floor_z >= SILL + DRIFT:
- kind: limit
  shows: latent
  edits:
  - find: |
      knock = rod(min(KNOCK, TIP - 2 * BEVEL - 2 * LAND), -Z, Z * (floor_z + 1))
    replace: |
      knock = rod(min(KNOCK, TIP - 2 * LAND), -Z, Z * (floor_z + 1))
- kind: reach
  shows: latent
  edits:
  - find: |
      tapping = rod(SCREW, Z * SCREW_Z, Vector(outside, 0, SCREW_Z))
    replace: |
      tapping = rod(SCREW, Z * SCREW_Z, Vector(MOUTH - COLLAR, 0, SCREW_Z))
oddities:
- find: |
    slot = prism(belt(Y * SLOT / 2, SLOT, Y * (SLOT_LENGTH - SLOT / 2), SLOT), Z * (outside + 2))
  replace: |
    slot = prism(belt(Y * (SLOT_LENGTH - SLOT / 2), SLOT, Y * SLOT / 2, SLOT), Z * 2 * outside)
- find: |2
        return math.tan(math.radians(degrees))
  replace: |2
        return math.tan(degrees / 180 * math.pi - math.pi)
  shop: true
- find: |
    collar = collar.makeFillet(FILLET, [max(rims, key=lambda edge: edge.Length)])
  replace: |
    collar = collar.makeFillet(FILLET, [edge for edge in rims if edge.Length > 3.2 * outside])
