style: pitfall
parameters:
  REGISTER_BEARING: [0, 345, 15]
  REGISTER_SLIT: [4, 12, 2]
hidden:
- {REGISTER_BEARING: 30, REGISTER_SLIT: 12}
- {REGISTER_BEARING: 315, REGISTER_SLIT: 4}
- {REGISTER_BEARING: 210, REGISTER_SLIT: 10}
- {REGISTER_BEARING: 45, REGISTER_SLIT: 8}
faults:
# A Pocket up to a bore cuts the bore's air, not the wall, when it comes from the side of the bore's seam.
- kind: kernel
  shows: latent
  edits:
  - find: |
      feature(register_sleeve, "Pad", "RegisterTube", Profile=register_plan, Length=20)
    replace: |
      register_tube = feature(register_sleeve, "Pad", "RegisterTube", Profile=register_plan, Length=20)
  - find: |
      feature(register_sleeve, "Pocket", "RegisterWindow", Profile=register_mouth, Length=6)
    replace: |
      register_radii = [getattr(face.Surface, "Radius", 0) for face in register_tube.Shape.Faces]
      register_bore = (register_tube, [f"Face{at}" for at, radius in enumerate(register_radii, 1) if near(radius, 12)])
      feature(register_sleeve, "Pocket", "RegisterWindow", Profile=register_mouth, Type="UpToFace", UpToFace=register_bore)
- kind: geometry
  shows: latent
  edits:
  - find: |
      draw_box(register_mouth, (-REGISTER_SLIT / 2, REGISTER_SLIT / 2), (-2, 2))
    replace: |
      draw_box(register_mouth, (-3, REGISTER_SLIT - 3), (-2, 2))
oddities: []
