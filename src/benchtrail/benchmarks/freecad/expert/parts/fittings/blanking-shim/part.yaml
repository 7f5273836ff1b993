style: pitfall
parameters:
  BLANKING_INSET: [4, 7, 1]
  BLANKING_VENT: [0, 9, 3]
hidden:
- {BLANKING_INSET: 4, BLANKING_VENT: 9}
- {BLANKING_INSET: 7, BLANKING_VENT: 3}
- {BLANKING_INSET: 6, BLANKING_VENT: 0}
- {BLANKING_INSET: 6, BLANKING_VENT: 6}
faults:
# A Boolean caches a compound's members and `add` leaves the cache stale, so the next Boolean misses the new one.
- kind: kernel
  shows: latent
  edits:
  - find: |
      blanking_holes = [rod(4, Vector(x, 8, -1), Vector(x, 8, 3)) for x in blanking_xs]
    replace: |
      blanking_holes = Part.Compound([rod(4, Vector(x, 8, -1), Vector(x, 8, 3)) for x in blanking_xs])
  - find: |2
          blanking_holes.append(rod(BLANKING_VENT, Vector(15, 8, -1), Vector(15, 8, 3)))
    replace: |2
          blanking_holes.add(rod(BLANKING_VENT, Vector(15, 8, -1), Vector(15, 8, 3)))
- kind: geometry
  shows: latent
  edits:
  - find: |
      blanking_xs = (BLANKING_INSET, 30 - BLANKING_INSET)
    replace: |
      blanking_xs = (BLANKING_INSET, 20 + BLANKING_INSET)
oddities: []
