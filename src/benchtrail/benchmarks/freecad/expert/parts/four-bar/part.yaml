style: part
parameters:
  GROUND: [70, 100, 5]
  RISE: [-30, 30, 5]
  CRANK: [15, 35, 5]
  CRANK_ANGLE: [0, 345, 15]
  COUPLER: [50, 110, 5]
  ROCKER: [45, 110, 5]
  ALONG: [-20, 120, 5]
  ASIDE: [-30, 30, 5]
  WEIGHT: [30, 56, 2]
hidden:
- {GROUND: 70, RISE: -30, CRANK: 15, CRANK_ANGLE: 240, COUPLER: 100, ROCKER: 45, ALONG: 50, ASIDE: -25, WEIGHT: 56}
- {GROUND: 75, RISE: 20, CRANK: 25, CRANK_ANGLE: 330, COUPLER: 50, ROCKER: 100, ALONG: 20, ASIDE: 15, WEIGHT: 30}
- {GROUND: 90, RISE: 30, CRANK: 20, CRANK_ANGLE: 135, COUPLER: 80, ROCKER: 60, ALONG: 100, ASIDE: 0, WEIGHT: 40}
- {GROUND: 80, RISE: -10, CRANK: 35, CRANK_ANGLE: 195, COUPLER: 110, ROCKER: 60, ALONG: -20, ASIDE: -10, WEIGHT: 34}
faults:
- kind: regime
  shows: latent
  edits:
  - find: |2
          outline = belt(X * min(0, ALONG), BAR, X * max(COUPLER, ALONG), BAR)
    replace: |2
          outline = belt(points[0], BAR, points[1], BAR)
- kind: branch
  shows: latent
  edits:
  - find: |2
          ring = points if ASIDE > 0 else points[::-1]
    replace: |2
          ring = sorted(points, key=lambda point: point.y)
- kind: regime
  shows: latent
  edits:
  - find: |
      sweep = max(CRANK + BAR / 2, WEIGHT / 2)
    replace: |
      sweep = CRANK + BAR / 2
- kind: regime
  shows: latent
  edits:
  - find: |
      xs = (-sweep - MARGIN, box.XMax + MARGIN)
    replace: |
      xs = (-sweep - MARGIN, d.x + BAR / 2 + MARGIN)
- kind: regime
  shows: latent
  edits:
  - find: |
      low = min(-sweep, box.YMin)
    replace: |
      low = -sweep
- kind: regime
  shows: latent
  edits:
  - find: |
      high = max(sweep, box.YMax)
    replace: |
      high = c.y + BAR / 2
- kind: reference
  shows: silent
  edits:
  - find: |
      publish(doc, "Base", drilled(base, a, d))
    replace: |
      publish(doc, "Base", drilled(base, a, c))
- kind: branch
  shows: latent
  edits:
  - find: |2
          return math.degrees(math.atan2(vector.y, vector.x))
    replace: |2
          return math.degrees(X.getAngle(Vector(vector.x, vector.y, 0)))
    shop: true
- kind: branch
  shows: latent
  edits:
  - find: |2
          along = (span**2 + first_radius**2 - second_radius**2) / (2 * span)
          aside = math.sqrt(first_radius**2 - along**2)
    replace: |2
          half = (span + first_radius + second_radius) / 2
          aside = 2 * math.sqrt(half * (half - span) * (half - first_radius) * (half - second_radius)) / span
          along = math.sqrt(first_radius**2 - aside**2)
    shop: true
oddities:
- find: |
    weight = spun(Part.makeCylinder(WEIGHT / 2, GAUGE, ORIGIN, Z, 180), 90)
  replace: |
    weight = spun(Part.makeCylinder(WEIGHT / 2, GAUGE, ORIGIN, Z, 180), -270)
- find: |2
        return vector / vector.Length
  replace: |2
        return Vector(vector).normalize()
  shop: true
- find: |2
        return Part.makeCylinder(diameter / 2, axis.Length, start, axis)
  replace: |2
        return Part.makeCylinder(diameter / 2, axis.Length, start, axis, 360)
  shop: true
