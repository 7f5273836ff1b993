style: part
parameters:
  RADIUS: [60, 100, 5]
  SWEEP: [60, 250, 10]
  STOPS: [2, 9, 1]
  THICKNESS: [6, 12, 1]
  HUB: [22, 40, 2]
  SLOT: [6, 10, 1]
  BALL: [4, 16, 1]
  NOTCH_ANGLE: [60, 110, 10]
  STUD_ANGLE: [0, 250, 10]
hidden:
- {RADIUS: 70, SWEEP: 250, STOPS: 8, THICKNESS: 6, HUB: 22, SLOT: 6, BALL: 4, NOTCH_ANGLE: 60, STUD_ANGLE: 250}
- {RADIUS: 60, SWEEP: 60, STOPS: 2, THICKNESS: 12, HUB: 40, SLOT: 9, BALL: 16, NOTCH_ANGLE: 110, STUD_ANGLE: 0}
- {RADIUS: 100, SWEEP: 210, STOPS: 3, THICKNESS: 10, HUB: 36, SLOT: 9, BALL: 16, NOTCH_ANGLE: 80, STUD_ANGLE: 190}
- {RADIUS: 60, SWEEP: 60, STOPS: 7, THICKNESS: 7, HUB: 28, SLOT: 6, BALL: 14, NOTCH_ANGLE: 70, STUD_ANGLE: 240}
faults:
- kind: geometry
  shows: silent
  edits:
  - find: |
      keep_off = asin((END_LAND + SLOT / 2) / slot_radius)
    replace: |
      keep_off = asin(END_LAND / slot_radius) + asin(SLOT / 2 / slot_radius)
- kind: geometry
  shows: silent
  edits:
  - find: |
      corner_x = leg(RADIUS, NOTCH_WIDTH / 2)
    replace: |
      corner_x = RADIUS
- kind: reach
  shows: latent
  edits:
  - find: |
      flanks = [apex + polar(2 * NOTCH_WIDTH, side * half) for side in (-1, 1)]
    replace: |
      flanks = [apex + polar(NOTCH_WIDTH, side * half) for side in (-1, 1)]
- kind: reach
  shows: latent
  edits:
  - find: |
      rib_start = PIVOT / 2 + 1
    replace: |
      rib_start = HUB / 2 - RIB / 32
- kind: reach
  shows: latent
  edits:
  - find: |
      rib = rib.common(rod(2 * rib_end, ORIGIN, Z * (THICKNESS + HUB_RISE)))
    replace: |
      rib = rib.common(rod(2 * rib_end, ORIGIN, Z * (HUB_RISE + 2 * RIB_HEIGHT + 1)))
- kind: branch
  shows: latent
  edits:
  - find: |2
          middle = (start + end) / 2
    replace: |2
          middle = heading(polar(1, start) + polar(1, end))
    shop: true
- kind: order
  shows: latent
  edits:
  - find: |
      hub = hub.makeChamfer(BEVEL, [edge for edge in circles_of(hub) if edge.Curve.Center.z > THICKNESS])
    replace: ''
  - find: |
      publish(doc, "Quadrant", quadrant)
    replace: |
      top = [edge for edge in circles_of(quadrant) if near(edge.Curve.Center.z, THICKNESS + HUB_RISE)]
      publish(doc, "Quadrant", quadrant.makeChamfer(BEVEL, [edge for edge in top if near(edge.Curve.Radius, HUB / 2)]))
- kind: interaction
  shows: latent
  edits:
  - find: |
      bore = rod(PIVOT, -Z, Z * (THICKNESS + HUB_RISE + 1)).fuse(keyway)
    replace: |
      hub = hub.cut(keyway)
      bore = rod(PIVOT, -Z, Z * (THICKNESS + HUB_RISE + 1))
- kind: interaction
  shows: latent
  edits:
  - find: |
      dowels = [rod(DOWEL, seat, seat + Z * (THICKNESS + RIB_HEIGHT + 2)) for seat in seats]
    replace: |
      dowels = [rod(DOWEL, seat, seat + Z * (THICKNESS + 2)) for seat in seats]
- kind: interaction
  shows: latent
  edits:
  - find: |
      plate = joined(without(plate, *notches), *ears)
    replace: |
      plate = without(joined(plate, *ears), *notches)
- kind: contact
  shows: latent
  edits:
  - find: |
      ball_x = apex.x + max(BALL / 2, ROOT) / sin(half) - max(ROOT - BALL / 2, 0)
    replace: |
      ball_x = apex.x + BALL / 2 / sin(half)
- kind: contact
  shows: latent
  edits:
  - find: |
      half_pitch = (stops[1] - stops[0]) / 2
      if half_pitch < heading(corner):
          corner = polar(apex.x * sin(half) / sin(half - half_pitch), half_pitch)
    replace: ''
- kind: contact
  shows: latent
  edits:
  - find: |
      course = polar(1, min(stops[-2], SWEEP - stops[-2]))
      side = (Vector(0, EAR, 0), Vector(RADIUS + EAR_LENGTH, EAR, 0))
      ball_x = threshold(lambda x: (nearest_on(*side, course * x) - course * x).Length > BALL / 2, 2 * RADIUS, ball_x)
    replace: ''
- kind: contact
  shows: latent
  edits:
  - find: |
      play = 2 * asin(min(SLOT - STUD, RECESS - HEAD) / 4 / slot_radius)
    replace: |
      play = 2 * asin((SLOT - STUD) / 4 / slot_radius)
- kind: branch
  shows: latent
  edits:
  - find: |
      wanted = STUD_ANGLE - 360 if STUD_ANGLE > SWEEP / 2 + 180 else STUD_ANGLE
      stud_angle = clamp(wanted, keep_off - play, SWEEP - keep_off + play)
    replace: |
      stud_angle = clamp(STUD_ANGLE, keep_off - play, SWEEP - keep_off + play)
- kind: placement
  shows: latent
  edits:
  - find: |
      pointer = placed(pointer, App.Placement(Z * (THICKNESS + HUB_RISE), App.Rotation(Z, stud_angle)))
    replace: |
      pointer.Placement = App.Placement(Z * (THICKNESS + HUB_RISE), App.Rotation(Z, stud_angle))
oddities:
- find: |
    plate = prism(Part.Wire([line(ORIGIN, rim[0]), arc(*rim), line(rim[2], ORIGIN)]), Z * THICKNESS)
  replace: |
    plate = Part.makeCylinder(RADIUS, THICKNESS, ORIGIN, Z, SWEEP)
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
