style: part
parameters:
  POST: [36, 70, 2]
  HEIGHT: [100, 160, 10]
  BRACE_Z: [40, 120, 5]
  REACH: [60, 130, 5]
  BEARING: [0, 150, 15]
  WIDTH: [12, 30, 2]
  DEPTH: [8, 20, 2]
  STAY: [8, 20, 2]
  STAY_Z: [40, 110, 5]
hidden:
- {POST: 40, HEIGHT: 100, BRACE_Z: 40, REACH: 130, BEARING: 30, WIDTH: 28, DEPTH: 20, STAY: 20, STAY_Z: 40}
- {POST: 70, HEIGHT: 100, BRACE_Z: 120, REACH: 60, BEARING: 135, WIDTH: 30, DEPTH: 10, STAY: 8, STAY_Z: 110}
- {POST: 36, HEIGHT: 120, BRACE_Z: 60, REACH: 90, BEARING: 90, WIDTH: 12, DEPTH: 16, STAY: 18, STAY_Z: 105}
- {POST: 56, HEIGHT: 110, BRACE_Z: 115, REACH: 100, BEARING: 60, WIDTH: 24, DEPTH: 8, STAY: 14, STAY_Z: 50}
faults:
- kind: reach
  shows: latent
  edits:
  - find: |
      core = rod(POST, -Z * POST, Z * 2 * (BRACE_Z + STAY_Z))
    replace: |
      core = rod(POST, -Z * POST, Z * (BRACE_Z + POST / 2))
- kind: reach
  shows: latent
  edits:
  - find: |2
          overrun = thickness / 2 / tan(slope(height, reach)) + 1
    replace: |2
          overrun = thickness / 2 * tan(slope(height, reach)) + 1
- kind: geometry
  shows: silent
  edits:
  - find: |
      pin_reach = (radius + REACH) / 2
    replace: |
      pin_reach = REACH / 2
- kind: placement
  shows: latent
  edits:
  - find: |
      sideways = polar(WIDTH, BEARING + 90)
    replace: |
      sideways = Vector(sin(BEARING), cos(BEARING), 0) * WIDTH
- kind: branch
  shows: latent
  edits:
  - find: |
      half_x = (length * abs(cos(BEARING)) + WIDTH * abs(sin(BEARING))) / 2
    replace: |
      half_x = abs(length * cos(BEARING) + WIDTH * sin(BEARING)) / 2
- kind: geometry
  shows: latent
  edits:
  - find: |
      pad("StayPad", polar(STAY_REACH, stay_bearing), math.hypot(major.x, minor.x), math.hypot(major.y, minor.y))
    replace: |
      pad("StayPad", polar(STAY_REACH, stay_bearing), max(abs(major.x), STAY / 2), max(abs(major.y), STAY / 2))
- kind: geometry
  shows: silent
  edits:
  - find: |
      on_brace = BRACE_Z + DEPTH / 2 / cos(brace_slope) - leg(radius, WIDTH / 2) * tan(brace_slope)
    replace: |
      on_brace = BRACE_Z + DEPTH / 2 / cos(brace_slope) - radius * tan(brace_slope)
- kind: geometry
  shows: latent
  edits:
  - find: |
      on_stay = STAY_Z + STAY / 2 / cos(stay_slope) - radius * tan(stay_slope)
    replace: |
      on_stay = STAY_Z + STAY / 2 / sin(stay_slope) - radius * tan(stay_slope)
- kind: limit
  shows: latent
  edits:
  - find: |
      top = max(HEIGHT, collar_z + COLLAR_HEIGHT + SHOW)
    replace: |
      top = max(HEIGHT, collar_z + SHOW)
- kind: placement
  shows: latent
  edits:
  - find: |2
          across = unit(Z.cross(axis))
          corner = start - across * width / 2 - unit(axis.cross(across)) * depth / 2
          return placed(Part.makeBox(width, depth, axis.Length), frame(corner, axis, across))
    replace: |2
          bar = Part.makeBox(depth, width, axis.Length, Vector(-depth / 2, -width / 2, 0))
          return placed(bar, App.Placement(start, App.Rotation(Z, axis)))
    shop: true
- kind: interaction
  shows: latent
  edits:
  - find: |
      heel = DEPTH / 2 / sin(brace_slope)
      toe = min(heel, TOE)
      length = heel + toe
    replace: |
      length = DEPTH / sin(brace_slope)
- kind: interaction
  shows: latent
  edits:
  - find: |
      pad("BracePad", polar(REACH - max(DEPTH / 2 / sin(brace_slope) - TOE, 0) / 2, BEARING), half_x, half_y)
    replace: |
      pad("BracePad", polar(REACH, BEARING), half_x, half_y)
- kind: reach
  shows: latent
  edits:
  - find: |
      weep = rod(WEEP, weep_centre - Z * STAY_Z, weep_centre + Z * STAY_Z)
    replace: |
      weep = rod(WEEP, weep_centre - Z * STAY, weep_centre + Z * STAY)
- kind: regime
  shows: latent
  edits:
  - find: |
      farthest = max(math.hypot(vertex.X, vertex.Y) for shape in pads for vertex in shape.Vertexes)
    replace: |
      boxes = zip((REACH, STAY_REACH), [shape.BoundBox for shape in pads], strict=True)
      farthest = max(math.hypot(reach + box.XLength / 2, box.YLength / 2) for reach, box in boxes)
- kind: interaction
  shows: latent
  edits:
  - find: |
      if near(stay_bearing, 270):
          on_stay = STAY_Z + leg(STAY / 2, SPLIT / 2) / cos(stay_slope) - leg(radius, SPLIT / 2) * tan(stay_slope)
    replace: ''
- kind: reach
  shows: latent
  edits:
  - find: |
      drain = rod(DRAIN, Z * DRAIN_Z, Vector(0, radius + 1, DRAIN_Z))
    replace: |
      drain = rod(DRAIN, Vector(0, radius - WALL - 2, DRAIN_Z), Vector(0, radius + 2, DRAIN_Z))
- kind: interaction
  shows: latent
  edits:
  - find: |
      ball_z = max(ball_z, shelf_z + leg(BALL / 2, VENT / 2))
    replace: ''
oddities:
- find: |
    publish(doc, "Brace", without(brace, core, ground, pin))
  replace: |
    publish(doc, "Brace", brace.cut(pin).cut(ground).cut(core))
- find: |2
        return math.tan(math.radians(degrees))
  replace: |2
        return math.tan(degrees / 180 * math.pi - math.pi)
  shop: true
