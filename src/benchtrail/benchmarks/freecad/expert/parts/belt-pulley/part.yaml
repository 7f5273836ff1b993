style: partdesign
parameters:
  DIAMETER: [80, 140, 5]
  WIDTH: [18, 30, 2]
  HUB_LENGTH: [18, 40, 2]
  WEB_Z: [0, 6, 1]
  ANGLE: [30, 90, 2]
  BELT: [4, 18, 1]
  HOLES: [2, 6, 1]
  STEP: [20, 60, 5]
hidden:
- {DIAMETER: 85, WIDTH: 30, HUB_LENGTH: 20, WEB_Z: 0, ANGLE: 30, BELT: 5, HOLES: 4, STEP: 50}
- {DIAMETER: 140, WIDTH: 18, HUB_LENGTH: 40, WEB_Z: 6, ANGLE: 80, BELT: 18, HOLES: 4, STEP: 25}
- {DIAMETER: 120, WIDTH: 20, HUB_LENGTH: 22, WEB_Z: 2, ANGLE: 40, BELT: 16, HOLES: 5, STEP: 30}
- {DIAMETER: 100, WIDTH: 22, HUB_LENGTH: 30, WEB_Z: 5, ANGLE: 70, BELT: 6, HOLES: 2, STEP: 60}
faults:
- kind: limit
  shows: latent
  edits:
  - find: |
      depth = min(GROOVE_DEPTH, to_apex)
      floor_half = MOUTH / 2 - depth * tan(half)
    replace: |
      depth = GROOVE_DEPTH
      floor_half = max(MOUTH / 2 - depth * tan(half), 0)
- kind: reference
  shows: latent
  edits:
  - find: |
      end_face = face_of(grooved, lambda face: near(face.CenterOfMass.z, HUB_LENGTH) and face.BoundBox.XMax < inner)
    replace: |
      end_face = face_of(grooved, lambda face: near(face.CenterOfMass.z, grooved.Shape.BoundBox.ZMax))
- kind: interference
  shows: latent
  edits:
  - find: |
      feature(body, "Pocket", "Screw", Profile=screw, Length=HUB / 2 + 1)
    replace: |
      feature(body, "Pocket", "Screw", Profile=screw, Length=inner + 1)
- kind: geometry
  shows: silent
  edits:
  - find: |
      hole_radius = (HUB / 2 + inner) / 2
    replace: |
      hole_radius = (HUB / 2 + outer - GROOVE_DEPTH) / 2
- kind: attachment
  shows: latent
  edits:
  - find: |
      first = draw_circle(sketch_on(body, "XY_Plane", web_top), min(limits), hole_radius, 0)
    replace: |
      first = draw_circle(sketch_on(body, "XY_Plane", 2 * WEB), min(limits), hole_radius, 0)
- kind: pattern
  shows: latent
  edits:
  - find: |
      feature(body, "PolarPattern", "Holes", Originals=[hole], Axis=axis, Angle=STEP * (HOLES - 1), Occurrences=HOLES)
    replace: |
      feature(body, "PolarPattern", "Holes", Originals=[hole], Axis=axis, Angle=STEP * HOLES, Occurrences=HOLES)
- kind: regime
  shows: latent
  edits:
  - find: |
      seat = max(seat, outer - depth + BELT / 2)
    replace: ''
- kind: degenerate
  shows: latent
  edits:
  - find: |2
          points = [point for number, point in enumerate(points) if (point - points[number - 1]).Length > EPS]
    replace: ''
    shop: true
- kind: order
  shows: latent
  edits:
  - find: |
      outside = [(outer - BEVEL, 0), (outer, BEVEL), (outer, WIDTH - BEVEL), (outer - BEVEL, WIDTH), (inner, WIDTH)]
    replace: |
      outside = [(outer, 0), (outer, WIDTH), (inner, WIDTH)]
  - find: |
      grooved = feature(body, "Groove", "Groove", Profile=vee, ReferenceAxis=axis, Angle=360)
    replace: |
      grooved = feature(body, "Groove", "Groove", Profile=vee, ReferenceAxis=axis, Angle=360)
      rims = edges_of(grooved, lambda p: near(math.hypot(p.x, p.y), outer) and near(abs(p.z - WIDTH / 2), WIDTH / 2))
      grooved = feature(body, "Chamfer", "Bevels", Base=rims, Size=BEVEL)
- kind: shadow
  shows: latent
  edits:
  - find: |
      reach = BORE / 2 + KEYWAY_DEPTH
      keyway = draw_box(sketch_on(body, "XY_Plane", HUB_LENGTH), (-reach, 0), (-KEYWAY / 2, KEYWAY / 2))
    replace: |
      depth = BORE / 2 + KEYWAY_DEPTH
      keyway = draw_box(sketch_on(body, "XY_Plane", HUB_LENGTH), (-depth, 0), (-KEYWAY / 2, KEYWAY / 2))
- kind: interaction
  shows: latent
  edits:
  - find: |
      limits = [HOLE, inner - HUB / 2 - 2 * LAND - 2 * HAUNCH]
    replace: |
      limits = [HOLE, inner - HUB / 2 - 2 * LAND]
- kind: interaction
  shows: latent
  edits:
  - find: |
      limits.append(2 * hole_radius * sin(STEP / 2) - RIB - 2 * LAND)
    replace: ''
- kind: interaction
  shows: latent
  edits:
  - find: |
      draw_box(rib, (HUB / 2 - 1, inner + 1), (-RIB / 2, RIB / 2))
    replace: |
      draw_box(rib, (BORE / 2 + 1, inner + 1), (-RIB / 2, RIB / 2))
- kind: geometry
  shows: latent
  edits:
  - find: |
      flank_z = WIDTH / 2 + MOUTH / 2 - (RIM_DEPTH - BALANCE) / 2 * tan(half)
    replace: |
      flank_z = WIDTH / 2 + MOUTH / 2 - (outer - balance_at) * tan(half)
- kind: interaction
  shows: latent
  edits:
  - find: |
      lost = max(BEVEL - (WIDTH - MOUTH) / 2, 0) / (1 + tan(half))
      opening = MOUTH - 2 * lost * tan(half)
      if BELT * cos(half) > opening:
          seat = outer - lost + leg(BELT, opening) / 2
    replace: |
      if BELT * cos(half) > MOUTH:
          seat = outer + leg(BELT, MOUTH) / 2
oddities:
- find: |
    hole = feature(body, "Pocket", "Hole", Profile=first, Type="ThroughAll")
  replace: |
    hole = feature(body, "Pocket", "Hole", Profile=first, Length=WIDTH)
- find: |2
        return math.tan(math.radians(degrees))
  replace: |2
        return math.tan(degrees / 180 * math.pi - math.pi)
  shop: true
