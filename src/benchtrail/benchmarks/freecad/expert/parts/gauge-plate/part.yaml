style: sketch
parameters:
  BASE: [80, 120, 5]
  TOP: [50, 110, 5]
  HEIGHT: [40, 80, 5]
  LEAN: [60, 120, 5]
  SPACING: [20, 50, 5]
  RISE: [-6, 10, 2]
  SIDE: [-16, 16, 2]
  POCKET_X: [25, 75, 1]
  DISC: [16, 100, 2]
hidden:
- {BASE: 120, TOP: 60, HEIGHT: 40, LEAN: 115, SPACING: 50, RISE: -6, SIDE: -16, POCKET_X: 25, DISC: 20}
- {BASE: 80, TOP: 100, HEIGHT: 40, LEAN: 60, SPACING: 20, RISE: 10, SIDE: 0, POCKET_X: 65, DISC: 60}
- {BASE: 100, TOP: 90, HEIGHT: 80, LEAN: 100, SPACING: 45, RISE: -2, SIDE: -10, POCKET_X: 50, DISC: 40}
- {BASE: 90, TOP: 80, HEIGHT: 45, LEAN: 90, SPACING: 25, RISE: 0, SIDE: 16, POCKET_X: 75, DISC: 100}
faults:
- kind: sketch
  shows: latent
  edits:
  - find: |
      constrain(outline, ("Horizontal", 2), ("DistanceX", 2, 2, 2, 1, TOP))
    replace: |
      constrain(outline, ("DistanceX", 2, 2, 2, 1, TOP))
- kind: geometry
  shows: silent
  edits:
  - find: |
      first = Vector(EDGE / tan(LEAN / 2), EDGE, 0)
    replace: |
      first = Vector(EDGE / sin(LEAN), EDGE, 0)
- kind: sketch
  shows: latent
  edits:
  - find: |
      guesses = [first, first + X * SPACING, top_left + Vector(TOP / 2, -EDGE, 0)]
    replace: |
      guesses = [first, Vector(16, 16, 0), top_left + Vector(TOP / 2, -EDGE, 0)]
- kind: sketch
  shows: latent
  edits:
  - find: |
      constrain(holes, ("Distance", 0, 3, 1, 3, SPACING), ("DistanceY", 0, 3, 1, 3, RISE))
    replace: |
      constrain(holes, ("Distance", 0, 3, 1, 3, SPACING), ("Distance", 1, 3, -1, EDGE + abs(RISE)))
- kind: sketch
  shows: latent
  edits:
  - find: |
      constrain(holes, ("DistanceX", 2, 3, top_left.x + TOP / 2 + SIDE), ("DistanceY", 2, 3, HEIGHT - EDGE))
    replace: |
      constrain(holes, ("Distance", 2, 3, -2, abs(top_left.x + TOP / 2 + SIDE)), ("DistanceY", 2, 3, HEIGHT - EDGE))
- kind: regime
  shows: silent
  edits:
  - find: |
      room = min(centre.distToShape(wire)[0] for wire in underside.Wires)
    replace: |
      room = centre.distToShape(underside.OuterWire)[0]
- kind: geometry
  shows: latent
  edits:
  - find: |
      round_centre = top_right + Vector(-CORNER * tan((180 - slant) / 2), -CORNER, 0)
    replace: |
      round_centre = top_right + Vector(-CORNER, -CORNER, 0)
- kind: geometry
  shows: silent
  edits:
  - find: |
      disc_x = BASE + radius / tan(slant / 2)
    replace: |
      disc_x = BASE + radius / sin(slant)
- kind: regime
  shows: latent
  edits:
  - find: |
      if radius + radius * cos(slant) > round_centre.y - CORNER * cos(slant):
    replace: |
      if radius > HEIGHT:
- kind: interference
  shows: latent
  edits:
  - find: |
      sunk = (middle - centre.Point).Length < room - LAND + DOWEL / 2
      dowel_depth = THICKNESS - SKIN - (POCKET_DEPTH if sunk else 0)
    replace: |
      dowel_depth = THICKNESS - SKIN
- kind: propagation
  shows: latent
  edits:
  - find: |
      ease = sketch_on(body, "YZ_Plane", turn=App.Rotation(Y, LEAN))
      draw_polygon(ease, [(-EASE, 0), (EASE, 2 * EASE), (EASE, 0)])
      feature(body, "Pocket", "Ease", Profile=ease, Type="ThroughAll", SideType="Symmetric")
    replace: |
      left = edges_of(doweled, lambda point: near(point.z, 0) and near(point.distanceToLine(ORIGIN, top_left), 0))
      feature(body, "Chamfer", "Ease", Base=left, Size=EASE)
- kind: overflow
  shows: latent
  edits:
  - find: |
      bevel = sketch_on(body, "YZ_Plane")
      draw_polygon(bevel, [(0, THICKNESS - BEVEL), (BEVEL, THICKNESS), (0, THICKNESS)])
      feature(body, "Pocket", "Bevel", Profile=bevel, Type="ThroughAll", SideType="Symmetric")
    replace: |
      base_edge = edges_of(broken, lambda point: near(point.y, 0) and near(point.z, THICKNESS))
      feature(body, "Chamfer", "Bevel", Base=base_edge, Size=BEVEL)
oddities:
- find: |
    constrain(holes, ("Diameter", 0, HOLE), ("Equal", 0, 1), ("Equal", 0, 2))
  replace: |
    constrain(holes, ("Radius", 0, HOLE / 2), ("Equal", 1, 2))
- find: |2
        return math.tan(math.radians(degrees))
  replace: |2
        return math.tan(degrees / 180 * math.pi - math.pi)
  shop: true
