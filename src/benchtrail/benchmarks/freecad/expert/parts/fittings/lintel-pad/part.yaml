style: pitfall
parameters:
  LINTEL_APEX: [-26, 22, 8]
  LINTEL_MARGIN: [2, 6, 1]
  LINTEL_THICK: [2, 8, 2]
hidden:
- {LINTEL_APEX: -18, LINTEL_MARGIN: 3, LINTEL_THICK: 6}
- {LINTEL_APEX: 22, LINTEL_MARGIN: 6, LINTEL_THICK: 2}
- {LINTEL_APEX: -26, LINTEL_MARGIN: 2, LINTEL_THICK: 4}
- {LINTEL_APEX: -10, LINTEL_MARGIN: 5, LINTEL_THICK: 8}
faults:
# The Normal of a sketch is its own Z, but that of its offset follows the way round that the outline was drawn.
- kind: kernel
  shows: latent
  edits:
  - find: |
      lintel_pad.Dir = Z
    replace: |
      lintel_pad.DirMode = "Normal"
- kind: geometry
  shows: latent
  edits:
  - find: |
      lintel_edge.Value = LINTEL_MARGIN
    replace: |
      lintel_edge.Value = LINTEL_THICK
oddities: []
