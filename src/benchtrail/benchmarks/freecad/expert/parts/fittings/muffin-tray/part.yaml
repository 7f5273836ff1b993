style: pitfall
parameters:
  MUFFIN_ROWS: [1, 5, 1]
  MUFFIN_PITCH: [10, 13, 1]
hidden:
- {MUFFIN_ROWS: 2, MUFFIN_PITCH: 13}
- {MUFFIN_ROWS: 4, MUFFIN_PITCH: 10}
- {MUFFIN_ROWS: 5, MUFFIN_PITCH: 11}
- {MUFFIN_ROWS: 3, MUFFIN_PITCH: 12}
faults:
# Spacings2 starts as [0], which overrides Offset2 for the first gap: the second row lands on the first.
- kind: mode
  shows: latent
  edits:
  - find: |
      muffin_grid.Occurrences, muffin_grid.Occurrences2 = 3, MUFFIN_ROWS
      muffin_grid.Length, muffin_grid.Length2 = 2 * MUFFIN_PITCH, (MUFFIN_ROWS - 1) * MUFFIN_PITCH
    replace: |
      muffin_grid.Mode = muffin_grid.Mode2 = "Spacing"
      muffin_grid.Occurrences, muffin_grid.Occurrences2 = 3, MUFFIN_ROWS
      muffin_grid.Offset = muffin_grid.Offset2 = MUFFIN_PITCH
- kind: geometry
  shows: latent
  edits:
  - find: |
      muffin_y = -MUFFIN_PITCH * (MUFFIN_ROWS - 1) / 2
    replace: |
      muffin_y = -MUFFIN_PITCH * (MUFFIN_ROWS // 2)
oddities: []
