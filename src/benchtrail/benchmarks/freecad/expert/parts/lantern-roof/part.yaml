style: part
parameters:
  SIDES: [3, 8, 1]
  START: [0, 60, 5]
  EAVES: [50, 80, 5]
  CROWN: [10, 24, 2]
  RISE: [30, 90, 2]
  BALL: [48, 70, 2]
  TRAY: [36, 64, 2]
  RING: [80, 160, 10]
hidden:
- {SIDES: 3, START: 20, EAVES: 50, CROWN: 10, RISE: 90, BALL: 48, TRAY: 52, RING: 80}
- {SIDES: 5, START: 45, EAVES: 80, CROWN: 24, RISE: 30, BALL: 70, TRAY: 64, RING: 160}
- {SIDES: 6, START: 10, EAVES: 55, CROWN: 12, RISE: 70, BALL: 50, TRAY: 36, RING: 100}
- {SIDES: 7, START: 0, EAVES: 70, CROWN: 20, RISE: 40, BALL: 60, TRAY: 56, RING: 120}
faults:
- kind: geometry
  shows: latent
  edits:
  - find: |
      level_wall = GAUGE / cos(lean)
    replace: |
      level_wall = GAUGE / sin(lean)
- kind: geometry
  shows: latent
  edits:
  - find: |2
          return apothem / cos(pitch / 2)
    replace: |2
          return apothem / sin(pitch / 2)
- kind: placement
  shows: latent
  edits:
  - find: |2
          return polygon([polar(to_corner(apothem), facing + pitch / 2, z) for facing in facings])
    replace: |2
          return polygon([polar(to_corner(apothem), facing + 45, z) for facing in facings])
- kind: geometry
  shows: silent
  edits:
  - find: |
      skirt = skirt.cut(prism(section(EAVES - level_wall, 0), -Z * SKIRT))
    replace: |
      skirt = skirt.cut(prism(section(EAVES - GAUGE, 0), -Z * SKIRT))
- kind: geometry
  shows: latent
  edits:
  - find: |
      normal = X * cos(lean) + Z * sin(lean)
    replace: |
      normal = X * sin(lean) + Z * cos(lean)
- kind: geometry
  shows: latent
  edits:
  - find: |
      opening = CROWN - level_wall
    replace: |
      opening = CROWN - GAUGE * math.sqrt(2)
- kind: regime
  shows: latent
  edits:
  - find: |
      for facing in facings:
    replace: |
      for facing in facings[: SIDES // 2]:
- kind: masking
  shows: latent
  edits:
  - find: |
      run = to_corner(EAVES) - to_corner(CROWN)
    replace: |
      run = EAVES - CROWN
  - find: |
      hip_lean = math.degrees(math.atan2(run, RISE))
    replace: |
      hip_lean = math.degrees(math.atan2(math.hypot(run, run), RISE))
- kind: geometry
  shows: silent
  edits:
  - find: |
      ring_z = (to_corner(EAVES) - RING / 2 + WIRE / 2 / cos(hip_lean)) / tan(hip_lean)
    replace: |
      ring_z = (to_corner(EAVES) - RING / 2 + WIRE / 2 / cos(lean)) / tan(hip_lean)
- kind: geometry
  shows: latent
  edits:
  - find: |2
          skew = abs(cos(facing)) + abs(sin(facing))
    replace: |2
          skew = 1 / max(abs(cos(facing)), abs(sin(facing)))
- kind: geometry
  shows: latent
  edits:
  - find: |2
          spans.append((TRAY / 2 - TRAY_CORNER) * skew + TRAY_CORNER)
    replace: |2
          spans.append(TRAY / 2 * skew)
- kind: reach
  shows: latent
  edits:
  - find: |
      rivet = rod(RIVET, Vector(EAVES + 1, 0, rivet_z), Vector(EAVES - level_wall - 1, 0, rivet_z))
    replace: |
      rivet = rod(RIVET, Vector(EAVES + 1, 0, rivet_z), Vector(EAVES - 2 * GAUGE, 0, rivet_z))
- kind: pattern
  shows: latent
  edits:
  - find: |
      skirt = without(skirt, *[spun(rivet, START + number * pitch) for number in range(SIDES)])
    replace: |
      skirt = without(skirt, *[spun(rivet, angle) for angle in range(START, START + 360, 360 // SIDES)])
oddities:
- find: |
    vent = rod(VENT, middle + normal, middle - normal * (GAUGE + 1))
  replace: |
    vent = rod(VENT, middle, middle - normal * 2 * GAUGE)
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
