style: partdesign
parameters:
  ANGLE: [60, 120, 5]
  BASE: [60, 90, 5]
  LEG: [50, 80, 5]
  WIDTH: [40, 70, 2]
  GAUGE: [4, 8, 1]
  INNER_RADIUS: [2, 10, 1]
  LEG_HOLES: [1, 3, 1]
  BAR: [10, 30, 2]
hidden:
- {ANGLE: 60, BASE: 60, LEG: 80, WIDTH: 40, GAUGE: 8, INNER_RADIUS: 2, LEG_HOLES: 3, BAR: 20}
- {ANGLE: 120, BASE: 90, LEG: 50, WIDTH: 70, GAUGE: 4, INNER_RADIUS: 10, LEG_HOLES: 1, BAR: 30}
- {ANGLE: 65, BASE: 80, LEG: 60, WIDTH: 56, GAUGE: 4, INNER_RADIUS: 10, LEG_HOLES: 3, BAR: 10}
- {ANGLE: 105, BASE: 65, LEG: 70, WIDTH: 44, GAUGE: 7, INNER_RADIUS: 3, LEG_HOLES: 1, BAR: 12}
faults:
- kind: geometry
  shows: latent
  edits:
  - find: |
      crotch = Vector(GAUGE / tan(ANGLE / 2), GAUGE, 0)
    replace: |
      crotch = Vector(GAUGE / sin(ANGLE), GAUGE, 0)
- kind: reference
  shows: latent
  edits:
  - find: |
      heel = edges_of(inner, lambda point: point.Length < EPS)
    replace: |
      heel = edges_of(inner, lambda point: point.x < EPS and point.z < EPS or point.x < -GAUGE)
- kind: interference
  shows: latent
  edits:
  - find: |
      tangents = [crotch + way * INNER_RADIUS / tan(ANGLE / 2) for way in (along, X)]
      buried = crotch + unit(X + along) * (INNER_RADIUS / sin(ANGLE / 2) - INNER_RADIUS - GAUGE / 2)
      rear = [tangents[0] - inwards * GAUGE / 2, buried, tangents[1] - Y * GAUGE / 2]
    replace: |
      rear = [crotch]
- kind: attachment
  shows: latent
  edits:
  - find: |
      leg_holes = sketch_on(body, "XY_Plane", 0, App.Rotation(Y, -ANGLE))
    replace: |
      leg_holes = sketch_on(body, "XY_Plane", 0, App.Rotation(Y, -asin(along.y)))
- kind: pattern
  shows: latent
  edits:
  - find: |
      for y in spread(EDGE - WIDTH / 2, WIDTH / 2 - EDGE, LEG_HOLES):
    replace: |
      for y in [EDGE - WIDTH / 2 + n * (WIDTH - 2 * EDGE) / max(LEG_HOLES - 1, 1) for n in range(LEG_HOLES)]:
- kind: geometry
  shows: silent
  edits:
  - find: |
      feature(body, "Chamfer", "Clips", Base=free_end, Size=CLIP)
    replace: |
      feature(body, "Chamfer", "Clips", Base=free_end, Size=CLIP * cos(45))
- kind: geometry
  shows: latent
  edits:
  - find: |
      bar_x = -radius * tan(ANGLE / 2)
    replace: |
      bar_x = -radius / tan(ANGLE / 2)
- kind: regime
  shows: latent
  edits:
  - find: |
      if radius * tan(ANGLE / 2) < outer_radius / tan(ANGLE / 2):
          bar_x = outer_radius / tan(ANGLE / 2) - 2 * math.sqrt(radius * outer_radius)
    replace: ''
- kind: interaction
  shows: latent
  edits:
  - find: |
      room = min(inscribed, (inscribed - INNER_RADIUS) / sin(half) + INNER_RADIUS)
    replace: |
      room = inscribed
- kind: interaction
  shows: latent
  edits:
  - find: |
      feature(body, "Pad", "Stud", Profile=stud, Length=STUD_HEIGHT)
    replace: |
      feature(body, "Pad", "Stud", Profile=stud, SideType="Two sides", Length=STUD_HEIGHT, Length2=STUD / 2)
- kind: shadow
  shows: latent
  edits:
  - find: |
      for side in (-1, 1):
          draw_circle(spots, SPOT, BASE - EDGE, side * (WIDTH / 2 - EDGE))
    replace: |
      outer_radius = SPOT / 2
      for side in (-1, 1):
          draw_circle(spots, 2 * outer_radius, BASE - EDGE, side * (WIDTH / 2 - EDGE))
- kind: interaction
  shows: latent
  edits:
  - find: |
      feature(body, "Pocket", "Spots", Profile=spots, Length=SPOT_DEPTH, Reversed=True)
    replace: |
      feature(body, "Pocket", "Spots", Profile=spots, Type="ThroughAll", Reversed=True)
- kind: interaction
  shows: latent
  edits:
  - find: |
      stud_end = [along * (STUD_AT + side * STUD / 2) - inwards * STUD_HEIGHT for side in (-1, 1)]


      def clears_stud(x):
          centre = Vector(x, radius, 0)
          return (centre - nearest_on(*stud_end, centre)).Length > radius


      if not clears_stud(bar_x):
          bar_x = threshold(clears_stud, -2 * LEG, bar_x)
    replace: ''
- kind: geometry
  shows: latent
  edits:
  - find: |
      roller_x = crotch.x + ROLLER / 2 / tan(half)
    replace: |
      roller_x = crotch.x + ROLLER / 2 / sin(ANGLE)
- kind: regime
  shows: latent
  edits:
  - find: |
      summit = max(tip.y, (tip + inwards * GAUGE).y)
    replace: |
      summit = tip.y
- kind: regime
  shows: latent
  edits:
  - find: |
      bend_x = (INNER_RADIUS + GAUGE) * (1 / tan(half) - 1)
      rear_x = min(tip.x, stud_x, bend_x)
    replace: |
      rear_x = min(tip.x, stud_x, 0)
oddities:
- find: |
    feature(body, "Pocket", "BaseHoles", Profile=base_holes, Length=GAUGE, Reversed=True)
  replace: |
    feature(body, "Pocket", "BaseHoles", Profile=base_holes, Length=2 * GAUGE, SideType="Symmetric")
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
