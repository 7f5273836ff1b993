style: pitfall
parameters:
  LEAD_STOCK: [14, 46, 4]
  LEAD_NOSE: [6, 16, 2]
hidden:
- {LEAD_STOCK: 38, LEAD_NOSE: 8}
- {LEAD_STOCK: 18, LEAD_NOSE: 16}
- {LEAD_STOCK: 46, LEAD_NOSE: 10}
- {LEAD_STOCK: 34, LEAD_NOSE: 14}
faults:
# A Pad of a round face tapers by the sense of the face's edge, which is reversed where a pocket made the face.
- kind: kernel
  shows: latent
  edits:
  - find: |
      lead_seat = draw_circle(sketch_on(lead_pin, "XY_Plane", lead_top), 24)
    replace: |
      lead_seat = face_of(lead_shank, lambda face: near(face.CenterOfMass.z, lead_top))
- kind: geometry
  shows: latent
  edits:
  - find: |
      lead_top = min(LEAD_STOCK, 30)
    replace: |
      lead_top = LEAD_STOCK
oddities: []
