style: part
parameters:
  LENGTH: [110, 160, 10]
  WIDTH: [50, 80, 10]
  HEIGHT: [26, 60, 2]
  ROLL: [24, 70, 2]
  CARTON_HEIGHT: [14, 70, 2]
  CARTON_LENGTH: [20, 40, 5]
  NOTCH_DEPTH: [4, 12, 1]
hidden:
- {LENGTH: 120, WIDTH: 50, HEIGHT: 34, ROLL: 56, CARTON_HEIGHT: 16, CARTON_LENGTH: 30, NOTCH_DEPTH: 12}
- {LENGTH: 160, WIDTH: 80, HEIGHT: 40, ROLL: 24, CARTON_HEIGHT: 66, CARTON_LENGTH: 20, NOTCH_DEPTH: 4}
- {LENGTH: 140, WIDTH: 70, HEIGHT: 46, ROLL: 60, CARTON_HEIGHT: 64, CARTON_LENGTH: 40, NOTCH_DEPTH: 10}
- {LENGTH: 110, WIDTH: 60, HEIGHT: 60, ROLL: 64, CARTON_HEIGHT: 20, CARTON_LENGTH: 25, NOTCH_DEPTH: 6}
faults:
- kind: geometry
  shows: silent
  edits:
  - find: |
      notch_z = HEIGHT - NOTCH_DEPTH + NOTCH / 2
    replace: |
      notch_z = HEIGHT + leg(NOTCH / 2, NOTCH_DEPTH) / 2
- kind: limit
  shows: latent
  edits:
  - find: |
      hand_z = max(HEIGHT / 2, HEIGHT - HAND_DROP - HAND / 2)
    replace: |
      hand_z = max(HEIGHT / 2, HEIGHT - HAND_DROP - HAND)
- kind: limit
  shows: latent
  edits:
  - find: |
      hand_run = min(HAND_LENGTH, LENGTH - 2 * HAND_END) - HAND
    replace: |
      hand_run = min(HAND_LENGTH - HAND, LENGTH - 2 * HAND_END)
- kind: regime
  shows: latent
  edits:
  - find: |
      carton_x = roll_x + leg(radius, max(radius - CARTON_HEIGHT, 0))
    replace: |
      carton_x = roll_x + radius
- kind: geometry
  shows: latent
  edits:
  - find: |
      on_roll = heading(to_roll) + asin(radius / to_roll.Length)
    replace: |
      on_roll = heading(to_roll + Y * radius)
- kind: regime
  shows: latent
  edits:
  - find: |
      on_carton = heading(Vector(carton_x, CARTON_HEIGHT, 0) - hinge)
    replace: |
      on_carton = heading(Vector(carton_x + CARTON_LENGTH, CARTON_HEIGHT, 0) - hinge)
- kind: regime
  shows: latent
  edits:
  - find: |
      opening = max(0, on_roll, on_carton)
    replace: |
      opening = max(0, on_roll if ROLL > CARTON_HEIGHT else on_carton)
- kind: placement
  shows: latent
  edits:
  - find: |
      swing = App.Placement(Z * HEIGHT, App.Rotation(Y, -opening))
    replace: |
      swing = App.Placement(Z * HEIGHT, App.Rotation(Y, -opening), Z * WALL)
- kind: geometry
  shows: latent
  edits:
  - find: |
      middle = swing.multVec(X * lid_length / 2)
    replace: |
      middle = Vector(lid_length / 2, 0, HEIGHT + lid_length / 2 * sin(opening))
- kind: reach
  shows: latent
  edits:
  - find: |
      below = VENT / 2 * tan(opening) + 1
    replace: |
      below = VENT / 2 * sin(opening) + 1
- kind: reach
  shows: latent
  edits:
  - find: |
      above = below + WALL / cos(opening)
    replace: |
      above = below + WALL
- kind: placement
  shows: latent
  edits:
  - find: |2
          copy.Placement = placement.multiply(copy.Placement)
    replace: |2
          copy.Placement = copy.Placement.multiply(placement)
    shop: true
- kind: reference
  shows: latent
  edits:
  - find: |
      filler_xs = (carton_x + CARTON_LENGTH, LENGTH)
    replace: |
      filler_xs = (roll_x + radius + CARTON_LENGTH, LENGTH)
- kind: limit
  shows: latent
  edits:
  - find: |
      filler_z = min(CARTON_HEIGHT, HEIGHT - NOTCH_DEPTH)
    replace: |
      filler_z = min(CARTON_HEIGHT, HEIGHT - NOTCH_DEPTH / 2)
- kind: geometry
  shows: latent
  edits:
  - find: |
      dowel = min(DOWEL, 2 * (math.sqrt(radius + roll_x) - math.sqrt(radius)) ** 2)
    replace: |
      dowel = min(DOWEL, math.hypot(roll_x, radius) - radius)
- kind: clearance
  shows: latent
  edits:
  - find: |2
          stay_z = HEIGHT + stay_xs[0] * tan(opening)
    replace: |2
          stay_z = HEIGHT + STAY_X * tan(opening)
- kind: geometry
  shows: latent
  edits:
  - find: |
      crown = Vector(lid_length - PEG_AT + PEG / 2, 0, WALL + PEG_HEIGHT)
    replace: |
      crown = Vector(lid_length - PEG_AT, 0, WALL + PEG_HEIGHT)
- kind: regime
  shows: latent
  edits:
  - find: |
      shelf_z = max(swing.multVec(point).z for point in (crown, Vector(lid_length, 0, WALL))) + GAP
    replace: |
      shelf_z = swing.multVec(crown).z + GAP
oddities:
- find: |
    notch = rod(NOTCH, Vector(LENGTH - 1, 0, notch_z), Vector(LENGTH + WALL + 1, 0, notch_z))
  replace: |
    notch = rod(NOTCH, Vector(LENGTH / 2, 0, notch_z), Vector(2 * LENGTH, 0, notch_z))
- find: |2
        return vector / vector.Length
  replace: |2
        return Vector(vector).normalize()
  shop: true
