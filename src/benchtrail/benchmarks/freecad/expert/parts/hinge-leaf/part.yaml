style: partdesign
parameters:
  LENGTH: [60, 120, 5]
  WIDTH: [28, 44, 2]
  GAUGE: [2, 5, 0.5]
  KNUCKLE: [8, 16, 1]
  KNUCKLES: [3, 7, 1]
  PIN: [4, 6, 1]
  DOME: [2, 4, 1]
  RIB_Y: [16, 50, 1]
hidden:
- {LENGTH: 120, WIDTH: 44, GAUGE: 2, KNUCKLE: 16, KNUCKLES: 4, PIN: 6, DOME: 2, RIB_Y: 45}
- {LENGTH: 70, WIDTH: 28, GAUGE: 5, KNUCKLE: 8, KNUCKLES: 7, PIN: 4, DOME: 4, RIB_Y: 25}
- {LENGTH: 95, WIDTH: 32, GAUGE: 5, KNUCKLE: 9, KNUCKLES: 6, PIN: 5, DOME: 3, RIB_Y: 38}
- {LENGTH: 60, WIDTH: 40, GAUGE: 2.5, KNUCKLE: 14, KNUCKLES: 3, PIN: 4, DOME: 4, RIB_Y: 18}
faults:
- kind: pattern
  shows: latent
  edits:
  - find: |
      share = LENGTH / KNUCKLES
    replace: |
      share = LENGTH // KNUCKLES
- kind: pattern
  shows: latent
  edits:
  - find: |
      for number in range(1, KNUCKLES, 2):
    replace: |
      for number in range(1, KNUCKLES - 1, 2):
- kind: reach
  shows: latent
  edits:
  - find: |
      feature(body, "Pocket", "Gaps", Profile=gaps, Length=2 * KNUCKLE, SideType="Symmetric")
    replace: |
      feature(body, "Pocket", "Gaps", Profile=gaps, Length=3 * GAUGE + 1, SideType="Symmetric")
- kind: geometry
  shows: silent
  edits:
  - find: |
      screw_x = (radius + WIDTH) / 2
    replace: |
      screw_x = (radius + PLAY + WIDTH) / 2
- kind: pattern
  shows: latent
  edits:
  - find: |
      count = math.ceil(run / MOST_PITCH) + 1
    replace: |
      count = run // MOST_PITCH + 2
- kind: attachment
  shows: latent
  edits:
  - find: |
      screws = sketch_on(body, "XY_Plane", top)
    replace: |
      screws = sketch_on(body, "XY_Plane", -GAUGE / 2)
- kind: limit
  shows: latent
  edits:
  - find: |
      sink = min((HEAD - SCREW) / 2, GAUGE - PLAIN)
    replace: |
      sink = min(HEAD - SCREW, 2 * GAUGE - PLAIN) / 2
- kind: regime
  shows: latent
  edits:
  - find: |
      pin_end = LENGTH if last == KNUCKLES else last * share - PLAY
    replace: |
      pin_end = last * share
- kind: geometry
  shows: latent
  edits:
  - find: |
      sphere = (radius**2 + DOME**2) / (2 * DOME)
    replace: |
      sphere = radius**2 / (2 * DOME) + radius / 4
- kind: interference
  shows: latent
  edits:
  - find: |
      flat = draw_box(sketch_on(body, "XY_Plane", radius), (-radius, radius), (-1, LENGTH + 1))
    replace: |
      flat = draw_box(sketch_on(body, "XY_Plane", radius), (-KNUCKLE, KNUCKLE), (-1, LENGTH + 1))
- kind: order
  shows: latent
  edits:
  - find: |
      # Rib and buffers
      rib = draw_box(sketch_on(body, "XY_Plane", top), (0, radius + RIB_REACH), (RIB_Y - RIB / 2, RIB_Y + RIB / 2))
      feature(body, "Pad", "Rib", Profile=rib, Length=RIB_HEIGHT)
    replace: |
      # Buffers
  - find: |
      bore = draw_circle(sketch_on(body, "XZ_Plane"), PIN)
    replace: |2

      # Rib, bore and flat
      rib = draw_box(sketch_on(body, "XY_Plane", top), (0, radius + RIB_REACH), (RIB_Y - RIB / 2, RIB_Y + RIB / 2))
      feature(body, "Pad", "Rib", Profile=rib, Length=RIB_HEIGHT)
      bore = draw_circle(sketch_on(body, "XZ_Plane"), PIN)
- kind: reference
  shows: latent
  edits:
  - find: |
      crowns = edges_of(milled, lambda point: near(point.z, top + BUFFER_HEIGHT) and point.x > radius)
    replace: |
      crowns = edges_of(milled, lambda point: near(point.z, top + BUFFER_HEIGHT))
- kind: overflow
  shows: latent
  edits:
  - find: |+
      # Dowel holes
      dowels = sketch_on(body, "XY_Plane", top)
      for y in (DOWEL_Y, LENGTH - DOWEL_Y):
          draw_circle(dowels, DOWEL, WIDTH - DOWEL_INSET, y)
      feature(body, "Pocket", "Dowels", Profile=dowels, Length=GAUGE)

    replace: ''
  - find: |
      # Screw holes
    replace: |
      # Dowel holes
      dowels = sketch_on(body, "XY_Plane", top)
      for y in (DOWEL_Y, LENGTH - DOWEL_Y):
          draw_circle(dowels, DOWEL, WIDTH - DOWEL_INSET, y)
      feature(body, "Pocket", "Dowels", Profile=dowels, Length=GAUGE)

      # Screw holes
oddities:
- find: |
    free_corners = edges_of(plate, lambda point: near(point.x, WIDTH) and near(point.z, top - GAUGE / 2))
  replace: |
    free_corners = edges_of(plate, lambda point: point.x > WIDTH - 1 and not near(point.y, LENGTH / 2))
