style: pitfall
parameters:
  MULLION_SPAN: [12, 32, 4]
  MULLION_SET: [0, 8, 1]
hidden:
- {MULLION_SPAN: 12, MULLION_SET: 3}
- {MULLION_SPAN: 32, MULLION_SET: 2}
- {MULLION_SPAN: 24, MULLION_SET: 4}
- {MULLION_SPAN: 28, MULLION_SET: 0}
faults:
# A pattern composes an original's Placement with its own in the wrong order, which shows when they do not commute.
- kind: placement
  shows: latent
  edits:
  - find: |
      mullion_mouth = draw_circle(sketch_on(mullion_clip, "XY_Plane", 6), 4, 24, MULLION_SET)
      mullion_hole = feature(mullion_clip, "Pocket", "MullionHole", Profile=mullion_mouth, Length=6)
    replace: |
      mullion_mouth = App.Placement(Vector(24, MULLION_SET, 0), App.Rotation())
      mullion_hole = feature(mullion_clip, "SubtractiveCylinder", "MullionHole", Radius=2, Height=6, Placement=mullion_mouth)
- kind: geometry
  shows: latent
  edits:
  - find: |
      mullion_foot = draw_circle(sketch_on(mullion_clip, "XY_Plane", 6), 5, MULLION_SPAN / 2)
    replace: |
      mullion_foot = draw_circle(sketch_on(mullion_clip, "XY_Plane", 6), 5, 30 - MULLION_SPAN)
oddities: []
