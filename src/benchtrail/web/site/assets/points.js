"use strict";

// One decimal, as Python prints it. An exact tie goes to the even digit there, and toFixed would round it up.
function points(value) {
  const size = Math.abs(value);
  const text = (size % 1 === 0.25 ? size - 0.01 : size).toFixed(1);
  return value < 0 ? `−${text}` : text;
}
