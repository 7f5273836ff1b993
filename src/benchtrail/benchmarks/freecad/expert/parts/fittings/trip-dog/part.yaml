style: pitfall
parameters:
  TRIP_REACH: [16, 34, 2]
  TRIP_BEARING: [-60, 60, 10]
hidden:
- {TRIP_REACH: 16, TRIP_BEARING: 40}
- {TRIP_REACH: 34, TRIP_BEARING: -60}
- {TRIP_REACH: 20, TRIP_BEARING: 20}
- {TRIP_REACH: 30, TRIP_BEARING: 0}
faults:
# Given the keyword `Axis`, Rotation makes the identity.
- kind: placement
  shows: latent
  edits:
  - find: |
      trip_turn = App.Rotation(Z, TRIP_BEARING)
    replace: |
      trip_turn = App.Rotation(Axis=Z, Degree=TRIP_BEARING)
- kind: geometry
  shows: latent
  edits:
  - find: |
      trip_foot = trip_at + Vector(trip_arm * cos(TRIP_BEARING), trip_arm * sin(TRIP_BEARING), 0)
    replace: |
      trip_foot = trip_at + Vector(trip_arm, trip_arm * sin(TRIP_BEARING), 0)
oddities: []
