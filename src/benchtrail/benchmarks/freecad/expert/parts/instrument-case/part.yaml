style: part
parameters:
  LENGTH: [70, 130, 5]
  WIDTH: [40, 80, 4]
  HEIGHT: [20, 44, 2]
  WALL: [2, 4, 0.5]
  CORNER: [2, 20, 1]
  POST_HEIGHT: [4, 14, 1]
  GLAND_Z: [10, 15, 1]
hidden:
- {LENGTH: 90, WIDTH: 40, HEIGHT: 20, WALL: 2, CORNER: 20, POST_HEIGHT: 4, GLAND_Z: 10}
- {LENGTH: 70, WIDTH: 80, HEIGHT: 44, WALL: 4, CORNER: 3, POST_HEIGHT: 14, GLAND_Z: 11}
- {LENGTH: 110, WIDTH: 56, HEIGHT: 24, WALL: 3.5, CORNER: 16, POST_HEIGHT: 5, GLAND_Z: 12}
- {LENGTH: 120, WIDTH: 48, HEIGHT: 40, WALL: 2.5, CORNER: 7, POST_HEIGHT: 10, GLAND_Z: 14}
faults:
- kind: limit
  shows: latent
  edits:
  - find: |2
          radius = max(CORNER - inset, 0)
    replace: |2
          radius = abs(CORNER - inset)
- kind: limit
  shows: latent
  edits:
  - find: |
      pilot_floor = max(board_z - PILOT_DEPTH, WALL)
    replace: |
      pilot_floor = board_z - min(PILOT_DEPTH, board_z - WALL / 2)
- kind: interference
  shows: latent
  edits:
  - find: |
      case = case.common(envelope)
    replace: ''
- kind: pattern
  shows: latent
  edits:
  - find: |
      count = math.floor((room - VENT_WIDTH) / VENT_PITCH) + 1
    replace: |
      count = math.ceil((room - VENT_WIDTH) / VENT_PITCH)
- kind: pattern
  shows: silent
  edits:
  - find: |2
          x = (number - (count - 1) / 2) * VENT_PITCH
    replace: |2
          x = (number - (count - 1) // 2) * VENT_PITCH
- kind: regime
  shows: silent
  edits:
  - find: |
      margin = max(BOARD_GAP, bend - (bend - BOARD_GAP) * cos(45))
    replace: |
      margin = max(BOARD_GAP, bend * (1 - cos(45)))
- kind: tangency
  shows: latent
  edits:
  - find: |2
              if (closed or here is not stations[-1]) and (following[0] - here[-1]).Length > EPS:
    replace: |2
              if closed or here is not stations[-1]:
    shop: true
- kind: reach
  shows: latent
  edits:
  - find: |
      gland_start = Vector(LENGTH / 2 - WALL - 2, 0, GLAND_Z)
    replace: |
      gland_start = Vector(LENGTH / 2 - WALL - 0.1, 0, GLAND_Z)
- kind: reach
  shows: latent
  edits:
  - find: |
      gland = rod(GLAND, gland_start, boss_end + X)
    replace: |
      gland = rod(GLAND, gland_start, gland_start + X * (2 * WALL + 2))
- kind: reach
  shows: latent
  edits:
  - find: |
      case = joined(case, rod(BOSS, Vector(LENGTH / 2 - WALL, 0, GLAND_Z), boss_end))
    replace: |
      case = joined(case, rod(BOSS, Vector(LENGTH / 2 - 1, 0, GLAND_Z), boss_end))
- kind: reach
  shows: latent
  edits:
  - find: |
      notch = block((-LENGTH / 2 - 1, 0), (-NOTCH / 2, NOTCH / 2), (HEIGHT - NOTCH_DEPTH, HEIGHT + 1))
    replace: |
      notch = block((-LENGTH / 2 - 1, -LENGTH / 2 + WALL + 1), (-NOTCH / 2, NOTCH / 2), (HEIGHT - NOTCH_DEPTH, HEIGHT + 1))
oddities:
- find: |2
        posts.append(rod(POST, foot + Z * WALL, foot + Z * board_z))
  replace: |2
        posts.append(rod(POST, foot + Z * WALL / 2, foot + Z * board_z))
- find: |2
        return vector / vector.Length
  replace: |2
        return Vector(vector).normalize()
  shop: true
