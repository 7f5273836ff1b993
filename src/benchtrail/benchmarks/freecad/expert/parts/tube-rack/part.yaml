style: spreadsheet
parameters:
  LENGTH_INCHES: [2, 6, 0.25]
  EIGHTHS: [4, 8, 1]
  HEIGHT: [24, 50, 2]
  DEPTH: [20, 40, 2]
  WEB: [3, 8, 1]
  STAGGER: [0, 80, 10]
  FOOT_TURN: [-90, 90, 15]
hidden:
- {LENGTH_INCHES: 3.75, EIGHTHS: 4, HEIGHT: 24, DEPTH: 36, WEB: 3, STAGGER: 80, FOOT_TURN: -45}
- {LENGTH_INCHES: 6, EIGHTHS: 8, HEIGHT: 50, DEPTH: 20, WEB: 8, STAGGER: 0, FOOT_TURN: 75}
- {LENGTH_INCHES: 2.5, EIGHTHS: 6, HEIGHT: 30, DEPTH: 28, WEB: 5, STAGGER: 80, FOOT_TURN: -15}
- {LENGTH_INCHES: 3, EIGHTHS: 7, HEIGHT: 44, DEPTH: 40, WEB: 6, STAGGER: 70, FOOT_TURN: 30}
faults:
- kind: units
  shows: latent
  edits:
  - find: |2
          length=f"floor({LENGTH_INCHES}) * 1 in",
    replace: |2
          length=f"floor({LENGTH_INCHES} in)",
- kind: units
  shows: silent
  edits:
  - find: |2
          hole=f"{EIGHTHS} in / 8 + {PLAY} mm",
    replace: |2
          hole=f"{EIGHTHS} * 3.2 mm + {PLAY} mm",
- kind: expression
  shows: latent
  edits:
  - find: |2
          depth=f"min({DEPTH}; {HEIGHT - FLOOR}) * 1 mm",
    replace: |2
          depth=f"trunc(min({DEPTH},{HEIGHT - FLOOR})) * 1 mm",
- kind: pattern
  shows: silent
  edits:
  - find: |2
          rear_count="floor((travel - shift) / pitch) + 1",
    replace: |2
          rear_count="shift > 0 mm ? front_count - 1 : front_count",
- kind: limit
  shows: latent
  edits:
  - find: |2
          label_length=f"min(length - 2 * {LABEL_MARGIN} mm; {LABEL_LENGTH} mm)",
    replace: |2
          label_length=f"min(length; {LABEL_LENGTH + 2 * LABEL_MARGIN} mm) - (length < 80 mm ? 1 : 2) * {LABEL_MARGIN} mm",
- kind: expression
  shows: latent
  edits:
  - find: |2
          off_corner="mod(abs(foot_turn) + 30 deg; 60 deg) - 30 deg",
    replace: |2
          off_corner="mod(foot_turn + 30 deg; 60 deg) - 30 deg",
- kind: placement
  shows: latent
  edits:
  - find: |
      for name, x, way in (("Near", "Sizes.foot_reach", ""), ("Far", "Sizes.length - Sizes.foot_reach", "")):
    replace: |
      for name, x, way in (("Near", "Sizes.foot_reach", ""), ("Far", "Sizes.length - Sizes.foot_reach", "180 deg -")):
- kind: expression
  shows: latent
  edits:
  - find: |2
          y="Sizes.apart / 2 * (Sizes.rear_last > Sizes.front_last ? 1 : -1)",
    replace: |2
          y="Sizes.apart / 2 * (Sizes.rear_count < Sizes.front_count ? -1 : 1)",
- kind: regime
  shows: latent
  edits:
  - find: |2
          lap="length - 2 * end - hole < pitch ? shift : min(shift; pitch - shift)",
    replace: |2
          lap="min(shift; pitch - shift)",
- kind: degenerate
  shows: latent
  edits:
  - find: |2
          return union(doc, "Row", *holes) if len(holes) > 1 else holes[0]
    replace: |2
          return union(doc, "Row", *holes)
oddities:
- find: |
    blank.setExpression(".Placement.Base.y", "-Sizes.width / 2")
  replace: |
    blank.setExpression("Placement.Base.y", "Sizes.width / -2")
- find: |2
                Height="Sizes.depth",
  replace: |2
                Height="Sizes.height",
