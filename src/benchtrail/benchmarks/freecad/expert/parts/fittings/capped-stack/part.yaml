style: pitfall
parameters:
  STACK_LIP: [1, 4, 1]
  STACK_FLUE: [0, 18, 6]
hidden:
- {STACK_LIP: 1, STACK_FLUE: 18}
- {STACK_LIP: 4, STACK_FLUE: 6}
- {STACK_LIP: 3, STACK_FLUE: 12}
- {STACK_LIP: 4, STACK_FLUE: 0}
faults:
# A binder's Offset grows a face's round hole along with its outline.
- kind: mode
  shows: latent
  edits:
  - find: |
      cap_plan = draw_circle(sketch_on(flue_stack, "XY_Plane", 15), 44 + 2 * STACK_LIP)
      if STACK_FLUE:
          draw_circle(cap_plan, STACK_FLUE)
    replace: |
      cap_plan = flue_stack.newObject("PartDesign::SubShapeBinder", "CapPlan")
      cap_plan.Support = [face_of(stack_wall, lambda face: near(face.CenterOfMass.z, 15))]
      cap_plan.Offset = STACK_LIP
- kind: geometry
  shows: latent
  edits:
  - find: |2
          draw_circle(stack_plan, STACK_FLUE + 2 * STACK_LIP)
    replace: |2
          draw_circle(stack_plan, STACK_FLUE + STACK_LIP)
oddities: []
