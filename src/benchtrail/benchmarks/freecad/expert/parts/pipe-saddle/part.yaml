style: part
parameters:
  PIPE: [16, 70, 2]
  CRADLE: [12, 36, 1]
  DIP: [4, 16, 1]
  HEIGHT: [22, 36, 2]
  BAR: [5, 10, 1]
  RAIL: [20, 60, 2]
  SKEW: [-25, 25, 10]
hidden:
- {PIPE: 70, CRADLE: 14, DIP: 10, HEIGHT: 36, BAR: 10, RAIL: 20, SKEW: -25}
- {PIPE: 16, CRADLE: 34, DIP: 14, HEIGHT: 22, BAR: 5, RAIL: 40, SKEW: 15}
- {PIPE: 28, CRADLE: 12, DIP: 4, HEIGHT: 30, BAR: 8, RAIL: 54, SKEW: 25}
- {PIPE: 30, CRADLE: 35, DIP: 4, HEIGHT: 34, BAR: 7, RAIL: 40, SKEW: -5}
faults:
- kind: regime
  shows: latent
  edits:
  - find: |
      if radius > CRADLE:
    replace: |
      if radius > mouth + CRADLE / 2:
- kind: kernel
  shows: latent
  edits:
  - find: |2
          return Part.makeCompound(shapes).optimalBoundingBox(False)
    replace: |2
          return Part.makeCompound(shapes).BoundBox
    shop: true
- kind: contact
  shows: latent
  edits:
  - find: |
      pipe_z = cradle_z - leg(CRADLE, GUTTER / 2) + leg(radius, GUTTER / 2)
    replace: |
      pipe_z = HEIGHT - DIP + radius
- kind: contact
  shows: latent
  edits:
  - find: |2
          pipe_z = HEIGHT - LIP + leg(radius + LIP, leg(CRADLE + LIP, CRADLE - DIP + LIP))
    replace: |2
          pipe_z = HEIGHT + leg(radius, mouth)
- kind: reach
  shows: latent
  edits:
  - find: |
      vent = rod(VENT, summit + Z, summit - Z * radius)
    replace: |
      vent = rod(VENT, summit + Z, summit - Z * (PIPE_WALL + 1))
- kind: interaction
  shows: latent
  edits:
  - find: |
      spacing = max(radius + CLEAR + BAR / 2, leg(CRADLE + LIP, CRADLE - DIP + LIP) + LAND + hole / 2)
    replace: |
      spacing = max(radius + CLEAR + BAR / 2, mouth + LAND + hole / 2)
- kind: contact
  shows: latent
  edits:
  - find: |
      if spacing * cos(SKEW) < radius + BAR / 2:
          crown = pipe_z + span - leg(spacing, radius + BAR / 2) * tan(abs(SKEW))
    replace: ''
- kind: limit
  shows: latent
  edits:
  - find: |
      crown = max(crown, HEIGHT + span)
    replace: |
      crown = max(crown, HEIGHT + radius)
- kind: contact
  shows: latent
  edits:
  - find: |
      nut_z = RAIL_DEPTH if spacing + NUT / 2 <= RAIL / 2 - RAIL_CORNER else 0
      bottom = nut_z - NUT_HEIGHT - PROUD
    replace: |
      bottom = -NUT_HEIGHT - PROUD
  - find: |2
          publish(doc, f"{name}Nut", nut.translated(centre + Z * nut_z))
    replace: |2
          publish(doc, f"{name}Nut", nut.translated(centre))
- kind: limit
  shows: latent
  edits:
  - find: |
      guard_z = max(GUARD_Z, bounds(bolt).ZMax + GAP)
    replace: |
      guard_z = max(GUARD_Z, crown + GAP)
- kind: kernel
  shows: latent
  edits:
  - find: |
      publish(doc, "Guard", Part.Face(outline).cut(Part.Face(sight)).extrude(Z * GUARD))
    replace: |
      publish(doc, "Guard", Part.Face([outline, sight]).extrude(Z * GUARD))
- kind: interaction
  shows: latent
  edits:
  - find: |
      saddle = joined(without(saddle, cradle, *holes), *posts)
    replace: |
      saddle = without(joined(saddle, *posts), cradle, *holes)
- kind: geometry
  shows: silent
  edits:
  - find: |
      channel = block((-RAIL / 2, RAIL / 2), (-LENGTH, LENGTH), (-1, RAIL_DEPTH))
    replace: |
      channel = block((-RAIL / 2, RAIL / 2), (-LENGTH, LENGTH), (-1, RAIL_DEPTH + CLEAR))
- kind: order
  shows: latent
  edits:
  - find: |
      corners = [edge for edge in uprights_of(channel, Y) if edge.CenterOfMass.z > 0]
      publish(doc, "Saddle", without(saddle, gutter, channel.makeFillet(RAIL_CORNER, corners)))
    replace: |
      saddle = without(saddle, gutter, channel)
      corners = [edge for edge in uprights_of(saddle, Y) if near(edge.CenterOfMass.z, channel.BoundBox.ZMax)]
      publish(doc, "Saddle", saddle.makeFillet(RAIL_CORNER, corners))
oddities:
- find: |
    nut = spun(prism(hexagon(NUT), -Z * NUT_HEIGHT), 30)
  replace: |
    nut = spun(prism(hexagon(NUT), -Z * NUT_HEIGHT), 90)
- find: |2
        return math.tan(math.radians(degrees))
  replace: |2
        return math.tan(degrees / 180 * math.pi - math.pi)
  shop: true
