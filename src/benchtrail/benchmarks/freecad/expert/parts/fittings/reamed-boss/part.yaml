style: pitfall
parameters:
  REAM_STOCK: [12, 24, 4]
  REAM_MOUTH: [8, 16, 2]
hidden:
- {REAM_STOCK: 24, REAM_MOUTH: 16}
- {REAM_STOCK: 20, REAM_MOUTH: 8}
- {REAM_STOCK: 16, REAM_MOUTH: 14}
- {REAM_STOCK: 12, REAM_MOUTH: 10}
faults:
# A tapered Hole takes its point's height from the radius at the mouth, so the point is sharper than DrillPointAngle.
- kind: kernel
  shows: latent
  edits:
  - find: |
      ream_hole.DrillPointAngle = 2 * math.degrees(math.atan(tan(59) / (1 - 28 * tan(6) / REAM_MOUTH)))
    replace: |
      ream_hole.DrillPoint, ream_hole.DrillPointAngle = "Angled", 118
- kind: geometry
  shows: latent
  edits:
  - find: |
      ream_hole.Diameter, ream_hole.Depth = REAM_MOUTH, 14
    replace: |
      ream_hole.Diameter, ream_hole.Depth = REAM_MOUTH, max(14, REAM_STOCK - 6)
oddities: []
