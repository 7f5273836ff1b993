style: pitfall
parameters:
  METER_EACH: [1, 4, 1]
  METER_LARGE: [4, 6, 1]
hidden:
- {METER_EACH: 2, METER_LARGE: 4}
- {METER_EACH: 4, METER_LARGE: 6}
- {METER_EACH: 3, METER_LARGE: 5}
- {METER_EACH: 1, METER_LARGE: 6}
faults:
# In a MultiTransform, the copies whose scale is exactly 1 are lost.
- kind: kernel
  shows: latent
  edits:
  - find: |
      meter_holes = sketch_on(meter_bar, "XY_Plane", 3)
      for meter in range(2 * METER_EACH):
          draw_circle(meter_holes, 3 if meter < METER_EACH else METER_LARGE, 8 * meter - meter_span / 2)
      feature(meter_bar, "Pocket", "MeterHoles", Profile=meter_holes, Length=3)
    replace: |
      meter_mouth = draw_circle(sketch_on(meter_bar, "XY_Plane", 3), 3, -meter_span / 2)
      meter_hole = feature(meter_bar, "Pocket", "MeterHole", Profile=meter_mouth, Length=3)
      meter_row = feature(meter_bar, "LinearPattern", "MeterRow", Length=meter_span, Occurrences=2 * METER_EACH)
      meter_row.Direction = (meter_mouth, ["H_Axis"])
      meter_sizes = feature(meter_bar, "Scaled", "MeterSizes", Factor=METER_LARGE / 3, Occurrences=2)
      meter_steps = [meter_row, meter_sizes]
      feature(meter_bar, "MultiTransform", "MeterHoles", Originals=[meter_hole], Transformations=meter_steps)
- kind: geometry
  shows: latent
  edits:
  - find: |
      meter_span = 8 * (2 * METER_EACH - 1)
    replace: |
      meter_span = 8 * METER_EACH
oddities: []
