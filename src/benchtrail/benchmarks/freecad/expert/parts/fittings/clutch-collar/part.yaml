style: pitfall
parameters:
  CLUTCH_DEPTH: [2, 5, 1]
  CLUTCH_LENGTH: [4, 14, 2]
hidden:
- {CLUTCH_DEPTH: 5, CLUTCH_LENGTH: 14}
- {CLUTCH_DEPTH: 2, CLUTCH_LENGTH: 10}
- {CLUTCH_DEPTH: 4, CLUTCH_LENGTH: 4}
- {CLUTCH_DEPTH: 4, CLUTCH_LENGTH: 12}
faults:
# `removeSplitter` spoils the edges that its input shares with other shapes when it joins a cylinder's face across the seam.
- kind: kernel
  shows: latent
  edits:
  - find: |
      clutch_pinned = clutch_plain.fuse(rod(8, Z * 10, Z * 15))
    replace: |
      clutch_pinned = clutch_plain.fuse(rod(8, Z * 10, Z * 15)).removeSplitter()
- kind: geometry
  shows: latent
  edits:
  - find: |
      clutch_floor = 10 - CLUTCH_DEPTH
    replace: |
      clutch_floor = 4 + CLUTCH_DEPTH
oddities: []
