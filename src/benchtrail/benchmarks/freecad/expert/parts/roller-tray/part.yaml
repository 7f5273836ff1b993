style: part
parameters:
  FIRST: [6, 40, 2]
  SECOND: [6, 40, 2]
  THIRD: [6, 40, 2]
  FENCE: [6, 30, 2]
  WEDGE_HEIGHT: [8, 24, 2]
  SLOPE: [40, 90, 5]
hidden:
- {FIRST: 40, SECOND: 6, THIRD: 36, FENCE: 6, WEDGE_HEIGHT: 8, SLOPE: 85}
- {FIRST: 6, SECOND: 40, THIRD: 6, FENCE: 26, WEDGE_HEIGHT: 24, SLOPE: 90}
- {FIRST: 14, SECOND: 12, THIRD: 6, FENCE: 30, WEDGE_HEIGHT: 20, SLOPE: 40}
- {FIRST: 10, SECOND: 8, THIRD: 16, FENCE: 6, WEDGE_HEIGHT: 24, SLOPE: 75}
faults:
- kind: geometry
  shows: silent
  edits:
  - find: |2
          return other_x + 2 * math.sqrt(radius * other_radius)
    replace: |2
          return other_x + leg(radius + other_radius, (radius - other_radius) / 2)
- kind: reference
  shows: latent
  edits:
  - find: |2
          blank = blank.makeChamfer(CHAMFER, circles_of(blank))
    replace: |2
          blank = blank.makeChamfer(CHAMFER, [edge for edge in blank.Edges if edge.Length > DEPTH + 1])
- kind: regime
  shows: latent
  edits:
  - find: |2
          stops = [against_roller(diameter / 2, *other) for other in resting]
    replace: |2
          stops = [against_roller(diameter / 2, *other) for other in resting[-1:]]
- kind: regime
  shows: latent
  edits:
  - find: |2
          x = max([against_fence(diameter / 2), *stops])
    replace: |2
          x = max(stops, default=against_fence(diameter / 2))
- kind: masking
  shows: latent
  edits:
  - find: |
      setback = WEDGE_HEIGHT / tan(SLOPE)
    replace: |
      setback = WEDGE_LENGTH - WEDGE_HEIGHT / tan(SLOPE)
  - find: |
      wedge = side_prism([(toe, 0), (back, 0), (back, WEDGE_HEIGHT), (toe + setback, WEDGE_HEIGHT)], 0, DEPTH)
    replace: |
      wedge = side_prism([(toe, 0), (back, 0), (back, WEDGE_HEIGHT), (back - setback, WEDGE_HEIGHT)], 0, DEPTH)
- kind: regime
  shows: latent
  edits:
  - find: |2
          if radius * (1 - cos(SLOPE)) > WEDGE_HEIGHT:
              return x + leg(radius, radius - WEDGE_HEIGHT) - setback
    replace: ''
- kind: regime
  shows: latent
  edits:
  - find: |
      toe = max(toe_against(*other) for other in resting)
    replace: |
      toe = toe_against(*max(resting))
- kind: regime
  shows: latent
  edits:
  - find: |
      cover_z = max(FIRST, SECOND, THIRD, FENCE, WEDGE_HEIGHT)
    replace: |
      cover_z = max(FIRST, SECOND, THIRD, FENCE)
- kind: degenerate
  shows: latent
  edits:
  - find: |
      if shims:
    replace: |
      if cover_z >= WEDGE_HEIGHT:
- kind: rounding
  shows: latent
  edits:
  - find: |2
          return math.floor(room / size + EPS)
    replace: |2
          return int(room // size)
    shop: true
- kind: interaction
  shows: latent
  edits:
  - find: |2
          if radius * (1 - sin(45)) > FENCE:
              return leg(radius, radius - FENCE) - EASE
          if radius * (1 - sin(45)) > FENCE - EASE:
              return radius * tan(22.5) + FENCE - EASE
          return leg(radius, max(radius - FENCE + EASE, 0))
    replace: |2
          return radius if radius <= FENCE else leg(radius, radius - FENCE)
- kind: interaction
  shows: latent
  edits:
  - find: |2
          if radius * (1 - cos(SLOPE)) < BLUNT:
              return x + leg(radius, radius - BLUNT) - BLUNT / tan(SLOPE)
    replace: ''
- kind: interaction
  shows: latent
  edits:
  - find: |
      face_x = min(-FLOOR, *[x - radius for x, radius in resting])
    replace: |
      face_x = -FLOOR
- kind: clearance
  shows: latent
  edits:
  - find: |
      pointer_x = clamp(resting[1][0], first - (SLOT - POINTER) / 2, last + (SLOT - POINTER) / 2)
    replace: |
      pointer_x = clamp(resting[1][0], first, last)
- kind: clearance
  shows: latent
  edits:
  - find: |
      berth = leg(POINTER / 2 + GAP, DEPTH / 2 - SENSOR)
    replace: |
      berth = POINTER / 2 + GAP
- kind: regime
  shows: latent
  edits:
  - find: |
      index_x = max(x + radius for x, radius in resting)
    replace: |
      index_x = sum(max(resting))
oddities:
- find: |
    groove = block((0, GROOVE), (-1, DEPTH + 1), (-GROOVE, 0))
  replace: |
    groove = block((GROOVE, 0), (-DEPTH, 2 * DEPTH), (-GROOVE, FENCE))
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
