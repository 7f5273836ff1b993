style: assembly
parameters:
  CENTRE_X: [-20, 20, 5]
  SWIVEL: [-150, 150, 15]
  TILT: [-10, 55, 5]
  TABLE: [70, 110, 5]
  PROP_AT: [30, 80, 5]
  WORK_AT: [25, 70, 5]
  WORK_ASIDE: [-10, 10, 5]
  CLOCK: [-90, 90, 15]
hidden:
- {CENTRE_X: 15, SWIVEL: 120, TILT: 55, TABLE: 110, PROP_AT: 35, WORK_AT: 35, WORK_ASIDE: 10, CLOCK: 30}
- {CENTRE_X: -20, SWIVEL: -45, TILT: -10, TABLE: 75, PROP_AT: 70, WORK_AT: 40, WORK_ASIDE: 5, CLOCK: -60}
- {CENTRE_X: 10, SWIVEL: -135, TILT: 20, TABLE: 90, PROP_AT: 70, WORK_AT: 70, WORK_ASIDE: 10, CLOCK: 45}
- {CENTRE_X: 0, SWIVEL: 90, TILT: -5, TABLE: 100, PROP_AT: 40, WORK_AT: 40, WORK_ASIDE: 0, CLOCK: 90}
faults:
- kind: placement
  shows: latent
  edits:
  - find: |
      swivel = group(doc, "Swivel", App.Placement(centre, App.Rotation(Z, SWIVEL)))
    replace: |
      swivel = group(doc, "Swivel", App.Placement(centre, App.Rotation(Z, SWIVEL), centre))
- kind: regime
  shows: latent
  edits:
  - find: |
      touch = PROP_AT - math.copysign(PROP / 2, TILT)
    replace: |
      touch = PROP_AT - PROP / 2
- kind: regime
  shows: latent
  edits:
  - find: |
      touch = min(touch, TABLE * cos(TILT))
    replace: ''
- kind: geometry
  shows: silent
  edits:
  - find: |
      prop_height = HINGE + touch * tan(TILT)
    replace: |
      prop_height = HINGE + touch * sin(TILT)
- kind: placement
  shows: latent
  edits:
  - find: |
      work.Placement = App.Placement(Vector(WORK_AT, WORK_ASIDE, PLATE), App.Rotation()).multiply(work.Placement)
    replace: |
      work.Placement = App.Placement(Vector(WORK_AT, WORK_ASIDE, PLATE), App.Rotation())
- kind: placement
  shows: latent
  edits:
  - find: |
      world = swivel.Placement.multiply(tilt.Placement).multiply(work.Placement)
    replace: |
      world = tilt.Placement.multiply(swivel.Placement).multiply(work.Placement)
- kind: geometry
  shows: silent
  edits:
  - find: |
      publish(doc, "Probe", ball(BALL, Vector(target.x, target.y, summit + GAP + BALL / 2)))
    replace: |
      publish(doc, "Probe", ball(BALL, Vector(target.x, target.y, summit + GAP + BALL)))
- kind: placement
  shows: latent
  edits:
  - find: |
      plumb = world.Rotation.inverted().multVec(-Z)
    replace: |
      plumb = tilt.Placement.Rotation.inverted().multVec(-Z)
- kind: reach
  shows: latent
  edits:
  - find: |
      drill = drilling(DRILL, DRILL_DEPTH, Z * WORK_HEIGHT, plumb, lead=DRILL)
    replace: |
      drill = drilling(DRILL, DRILL_DEPTH, Z * WORK_HEIGHT, plumb, lead=DRILL / 2)
- kind: kernel
  shows: latent
  edits:
  - find: |
      box = bounds(placed(plate, swivel.Placement))
    replace: |
      box = placed(plate, swivel.Placement).BoundBox
- kind: reach
  shows: latent
  edits:
  - find: |
      sight = rod(SIGHT, eye + up * SIGHT, eye - up * (PLATE / cos(TILT) + SIGHT))
    replace: |
      sight = rod(SIGHT, eye + up * 2 * PLATE, eye - up * 2 * PLATE)
- kind: order
  shows: latent
  edits:
  - find: |
      slab = block((0, TABLE), across, (0, PLATE))
    replace: |
      slab = without(block((0, TABLE), across, (0, PLATE)), slot, sight)
  - find: |
      table_top = member(tilt, "Table", without(slab.makeChamfer(RELIEF, heel), slot, sight))
    replace: |
      table_top = member(tilt, "Table", slab.makeChamfer(RELIEF, heel))
- kind: interaction
  shows: latent
  edits:
  - find: |
      if touch > SLOT_FROM * cos(TILT):
          touch = PROP_AT - math.copysign(leg(PROP, SLOT) / 2, TILT)
          if TILT < 0:
              touch = max(touch, SLOT_FROM * cos(TILT))
    replace: ''
- kind: state
  shows: latent
  edits:
  - find: |
      lift = tilt.Placement.copy()
    replace: |
      lift = tilt.Placement
- kind: state
  shows: latent
  edits:
  - find: |
      station = Vector(work.Placement.Base)
    replace: |
      station = work.Placement.Base
- kind: interaction
  shows: latent
  edits:
  - find: |
      carried = bounds(*[placed(item.Shape, tilt.Placement) for item in (table_top, work, dowel, pointer)])
      rear = min(carried.XMin, hinge.x) - GAP
    replace: |
      rear = hinge.x - max(PLATE * sin(TILT), 0) - GAP
- kind: reference
  shows: latent
  edits:
  - find: |2
          return bounds(placed(item.Shape, axes)).ZMax
    replace: |2
          return max(axes.multVec(vertex.Point).z for vertex in item.Shape.Vertexes)
oddities:
- find: |
    publish(doc, "Base", base.cut(rod(PIVOT, centre - Z * (BASE + 1), centre + Z)))
  replace: |
    publish(doc, "Base", base.cut(rod(PIVOT, centre, centre - Z * LENGTH)))
- find: |
    tilt = group(doc, "Tilt", App.Placement(hinge, App.Rotation(Y, -TILT)), swivel)
  replace: |
    tilt = group(doc, "Tilt", App.Placement(hinge, App.Rotation(0, -TILT, 0)), swivel)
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
