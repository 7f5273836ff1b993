style: part
parameters:
  SPAN: [140, 260, 10]
  STANDOFF_A: [50, 90, 5]
  STANDOFF_B: [50, 90, 5]
  KINK: [-30, 40, 5]
  BEND: [20, 40, 5]
  TUBE: [16, 26, 2]
  SCREWS: [2, 7, 1]
  ROSE_THICKNESS: [3, 6, 1]
hidden:
- {SPAN: 160, STANDOFF_A: 60, STANDOFF_B: 60, KINK: 0, BEND: 20, TUBE: 16, SCREWS: 3, ROSE_THICKNESS: 3}
- {SPAN: 140, STANDOFF_A: 50, STANDOFF_B: 70, KINK: 10, BEND: 35, TUBE: 26, SCREWS: 2, ROSE_THICKNESS: 6}
- {SPAN: 260, STANDOFF_A: 90, STANDOFF_B: 50, KINK: -30, BEND: 25, TUBE: 22, SCREWS: 7, ROSE_THICKNESS: 4}
- {SPAN: 180, STANDOFF_A: 55, STANDOFF_B: 85, KINK: 35, BEND: 20, TUBE: 16, SCREWS: 3, ROSE_THICKNESS: 5}
faults:
- kind: geometry
  shows: latent
  edits:
  - find: |
      middle = knees[0] + chord / 2 + Y * KINK
    replace: |
      middle = knees[0] + chord / 2 + Z.cross(unit(chord)) * KINK
- kind: limit
  shows: latent
  edits:
  - find: |2
              (SCREW_HOLE / 2 + sink, ROSE_THICKNESS),
    replace: |2
              (SCREW_HEAD / 2, ROSE_THICKNESS),
- kind: geometry
  shows: silent
  edits:
  - find: |
      screw.translate(X * (TUBE / 2 + ROSE_RIM / 2))
    replace: |
      screw.translate(X * (TUBE / 2 - TUBE_WALL + rose_radius) / 2)
- kind: pattern
  shows: latent
  edits:
  - find: |
      pitch = 360 / SCREWS
    replace: |
      pitch = 360 // SCREWS
- kind: reach
  shows: latent
  edits:
  - find: |
      gap = block((0, rose_radius + 2 * COVER), (-SPLIT / 2, SPLIT / 2), (-1, ROSE_THICKNESS + COVER + 1))
    replace: |
      gap = block((rose_radius - COVER / 3, rose_radius + 2 * COVER), (-SPLIT / 2, SPLIT / 2), (-1, ROSE_THICKNESS + 2))
- kind: branch
  shows: silent
  edits:
  - find: |2
          return math.degrees(math.atan2(vector.y, vector.x))
    replace: |2
          return math.degrees(X.getAngle(Vector(vector.x, vector.y, 0)))
    shop: true
- kind: degenerate
  shows: latent
  edits:
  - find: |2
              if radius == 0 or back.cross(ahead).Length < EPS:
    replace: |2
              if radius == 0:
    shop: true
- kind: placement
  shows: silent
  edits:
  - find: |2
          copy.Placement = placement.multiply(copy.Placement)
    replace: |2
          copy.Placement = copy.Placement.multiply(placement)
    shop: true
- kind: interaction
  shows: latent
  edits:
  - find: |
      sink = min((SCREW_HEAD - SCREW_HOLE) / 2, ROSE_THICKNESS - RECESS - PLAIN)
    replace: |
      sink = min((SCREW_HEAD - SCREW_HOLE) / 2, ROSE_THICKNESS - PLAIN)
- kind: geometry
  shows: latent
  edits:
  - find: |
      to_screw = 2 * screw_circle * sin(pitch / 4)
    replace: |
      to_screw = screw_circle * sin(pitch / 2)
- kind: interaction
  shows: latent
  edits:
  - find: |
      pilot = min(PILOT, 2 * (to_screw - SCREW_HOLE / 2 - sink - LAND))
    replace: |
      pilot = min(PILOT, 2 * (to_screw - SCREW_HEAD / 2 - LAND))
- kind: regime
  shows: latent
  edits:
  - find: |
      plate_ys = (min(point.y for point in fixings) - border, max(point.y for point in fixings) + border)
    replace: |
      half_width = max(point.y for point in fixings) + border
      plate_ys = (-half_width, half_width)
- kind: pattern
  shows: latent
  edits:
  - find: |
      ties = fitting(SPAN - 2 * TIE_END, TIE_PITCH) + 1
    replace: |
      ties = len(range(TIE_END, SPAN - TIE_END, TIE_PITCH))
- kind: geometry
  shows: latent
  edits:
  - find: |
      shield_z = extent.ZMax + TUBE / 2 + CLEAR
    replace: |
      shield_z = max(STANDOFF_A, STANDOFF_B) + TUBE / 2 + CLEAR
- kind: regime
  shows: latent
  edits:
  - find: |
      low, high = extent.YMin - TUBE / 2, extent.YMax + TUBE / 2
    replace: |
      low, high = -TUBE / 2, extent.YLength + TUBE / 2
- kind: limit
  shows: latent
  edits:
  - find: |
      extra = max(SHIELD_WIDTH - (high - low), 0) / 2
    replace: |
      extra = max(SHIELD_WIDTH - TUBE - abs(KINK), 0) / 2
oddities:
- find: |2
        return vector / vector.Length
  replace: |2
        return Vector(vector).normalize()
  shop: true
