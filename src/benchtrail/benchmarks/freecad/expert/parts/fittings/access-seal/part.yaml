style: pitfall
parameters:
  ACCESS_TRAVEL: [0, 9, 3]
  ACCESS_MARGIN: [1, 3, 1]
hidden:
- {ACCESS_TRAVEL: 0, ACCESS_MARGIN: 1}
- {ACCESS_TRAVEL: 9, ACCESS_MARGIN: 3}
- {ACCESS_TRAVEL: 0, ACCESS_MARGIN: 3}
- {ACCESS_TRAVEL: 3, ACCESS_MARGIN: 1}
faults:
# `makeOffset2D` applies the location of a hole that is one circle twice, and an extrusion's top face has a location.
- kind: kernel
  shows: latent
  edits:
  - find: |
      access_seal = access_plan.Faces[0].makeOffset2D(-access_inset).translated(Z * 4).extrude(Z * 2)
    replace: |
      access_top = max(access_plate.Faces, key=lambda face: face.CenterOfMass.z)
      access_seal = access_top.makeOffset2D(-access_inset).extrude(Z * 2)
- kind: geometry
  shows: latent
  edits:
  - find: |
      access_inset = ACCESS_MARGIN
    replace: |
      access_inset = 1 + ACCESS_MARGIN / 2
oddities: []
