style: part
parameters:
  DIAMETER: [90, 140, 10]
  HEIGHT: [90, 140, 10]
  KNUCKLE: [2, 30, 1]
  WALL: [3, 6, 1]
  NOZZLE_X: [16, 50, 2]
  STUB: [16, 40, 2]
  RING: [20, 36, 2]
  FOOT_DIAMETER: [60, 130, 2]
hidden:
- {DIAMETER: 100, HEIGHT: 90, KNUCKLE: 30, WALL: 6, NOZZLE_X: 36, STUB: 16, RING: 36, FOOT_DIAMETER: 90}
- {DIAMETER: 140, HEIGHT: 140, KNUCKLE: 3, WALL: 5, NOZZLE_X: 50, STUB: 30, RING: 20, FOOT_DIAMETER: 130}
- {DIAMETER: 130, HEIGHT: 100, KNUCKLE: 24, WALL: 3, NOZZLE_X: 46, STUB: 20, RING: 30, FOOT_DIAMETER: 88}
- {DIAMETER: 90, HEIGHT: 120, KNUCKLE: 20, WALL: 4, NOZZLE_X: 28, STUB: 36, RING: 22, FOOT_DIAMETER: 62}
faults:
- kind: limit
  shows: latent
  edits:
  - find: |2
          return shape.makeFillet(KNUCKLE - inset, circles_of(shape)) if inset < KNUCKLE else shape
    replace: |2
          return shape.makeFillet(max(KNUCKLE - inset, 1), circles_of(shape))
- kind: geometry
  shows: latent
  edits:
  - find: |2
          return KNUCKLE - leg(KNUCKLE, max(distance - flat, 0))
    replace: |2
          return max(distance - flat, 0) ** 2 / (2 * KNUCKLE)
- kind: regime
  shows: latent
  edits:
  - find: |
      surface_z = HEIGHT - fall(NOZZLE_X)
    replace: |
      surface_z = HEIGHT
- kind: reach
  shows: latent
  edits:
  - find: |
      nozzle = rod(NOZZLE, root, mouth)
    replace: |
      nozzle = rod(NOZZLE, Vector(NOZZLE_X, 0, surface_z - WALL), mouth)
- kind: reach
  shows: latent
  edits:
  - find: |
      bore = rod(BORE, root, mouth + Z)
    replace: |
      bore = rod(BORE, Vector(NOZZLE_X, 0, surface_z - 2 * WALL), mouth + Z)
- kind: geometry
  shows: silent
  edits:
  - find: |
      ring = Part.makeTorus(RING / 2, WIRE / 2, Vector(RING_X, 0, HEIGHT + RING / 2), X)
    replace: |
      ring = Part.makeTorus(RING / 2, WIRE / 2, Vector(RING_X, 0, HEIGHT + (RING - WIRE / 2) / 2), X)
- kind: reach
  shows: latent
  edits:
  - find: |
      drain = rod(DRAIN, -Z, Z * (WALL + 1))
    replace: |
      drain = rod(DRAIN, -Z, Z * (KNUCKLE / 2 + 1))
- kind: regime
  shows: latent
  edits:
  - find: |
      foot_top = fall(foot_bore / 2)
    replace: |
      foot_top = fall(FOOT_DIAMETER / 2)
- kind: regime
  shows: latent
  edits:
  - find: |
      lid_z = box.ZMax + CLEAR
    replace: |
      lid_z = max(mouth.z, HEIGHT + RING) + CLEAR
- kind: kernel
  shows: latent
  edits:
  - find: |2
          return Part.makeCompound(shapes).optimalBoundingBox(False)
    replace: |2
          return Part.makeCompound(shapes).BoundBox
    shop: true
- kind: interaction
  shows: latent
  edits:
  - find: |
      bolts = [rod(BOLT, centre - Z * (FLANGE_THICKNESS + 1), centre + Z) for centre in bolt_centres]
    replace: |
      bolts = [rod(BOLT, centre - Z * 3 * FLANGE_THICKNESS, centre + Z) for centre in bolt_centres]
- kind: reach
  shows: latent
  edits:
  - find: |
      stud = rod(EARTH, Vector(0, EARTH_Y, -EARTH_DROP), Vector(0, EARTH_Y, WALL))
    replace: |
      stud = rod(EARTH, Vector(0, EARTH_Y, -EARTH_DROP), Vector(0, EARTH_Y, 1))
- kind: shadow
  shows: latent
  edits:
  - find: |
      face = radius + PLATE_OUT
      pad = block((-face, WALL / 2 - radius), (-PLATE / 2, PLATE / 2), (pad_z, pad_z + PLATE))
    replace: |
      flat = radius + PLATE_OUT
      pad = block((-flat, WALL / 2 - radius), (-PLATE / 2, PLATE / 2), (pad_z, pad_z + PLATE))
- kind: interaction
  shows: latent
  edits:
  - find: |
      cavity = without(drum(WALL).fuse(bore), *baffles)
    replace: |
      cavity = without(drum(WALL), *baffles).fuse(bore)
- kind: interaction
  shows: latent
  edits:
  - find: |
      float_z = max(float_z, WALL + leg(FLOAT, DRAIN) / 2)
    replace: ''
- kind: interaction
  shows: latent
  edits:
  - find: |
      if foot_bore < 2 * EARTH_Y + EARTH:
          foot_top = -EARTH_DROP
    replace: ''
- kind: state
  shows: latent
  edits:
  - find: |2
          item.Placement = App.Placement(Z * (lid_z + LID), App.Rotation()).multiply(item.Placement)
    replace: |2
          item.Placement = App.Placement(Z * (lid_z + LID), App.Rotation())
oddities:
- find: |2
        return Part.makeCylinder(diameter / 2, axis.Length, start, axis)
  replace: |2
        return Part.makeCylinder(diameter / 2, axis.Length, start, axis, 360)
  shop: true
