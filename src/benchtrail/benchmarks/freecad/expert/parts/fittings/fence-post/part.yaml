style: pitfall
parameters:
  FENCE_STOCK: [12, 40, 4]
  FENCE_CAP: [2, 6, 1]
hidden:
- {FENCE_STOCK: 32, FENCE_CAP: 3}
- {FENCE_STOCK: 16, FENCE_CAP: 6}
- {FENCE_STOCK: 40, FENCE_CAP: 4}
- {FENCE_STOCK: 28, FENCE_CAP: 2}
faults:
# A binder's Offset moves a lone circle by the sense of its edge, so the round face that a pocket leaves shrinks.
- kind: kernel
  shows: latent
  edits:
  - find: |
      fence_plan = draw_circle(sketch_on(fence_post, "XY_Plane", fence_top), 38)
    replace: |
      fence_plan = fence_post.newObject("PartDesign::SubShapeBinder", "FencePlan")
      fence_plan.Support = [face_of(fence_sawn, lambda face: near(face.CenterOfMass.z, fence_top))]
      fence_plan.Offset = 4
- kind: geometry
  shows: latent
  edits:
  - find: |
      feature(fence_post, "Pad", "FenceCap", Profile=fence_plan, Length=FENCE_CAP)
    replace: |
      feature(fence_post, "Pad", "FenceCap", Profile=fence_plan, Length=4)
oddities: []
