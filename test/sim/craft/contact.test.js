import { Body, ContactEquation, GSSolver, Vec3 } from 'cannon-es';
import { expect, test } from 'vitest';
import { Chance } from '../../../src/math/chance.ts';
import { bodyWith, Contact, ContactSolver, TRACK_BODY, worldOf } from '../../../src/sim/craft/contact.ts';

const DT = 1 / 120;

/** Three craft that press on each other and on the track. Only a craft that is alone has a force. */
function pileOf(seed, bodyOf = bodyWith, track = TRACK_BODY) {
  const chance = new Chance(seed);
  const vector = (size) => new Vec3(chance.deviate(), chance.deviate(), chance.deviate()).scale(size);
  const bodies = Array.from({ length: seed % 2 ? 3 : 1 }, () => bodyOf(vector(10)));
  if (bodies.length === 1) bodies[0].force.copy(vector(50));
  const contacts = Array.from({ length: 1 + (seed % 5) }, (_, i) => ({
    first: bodies[(i % bodies.length) - 1] ?? track,
    second: bodies[i % bodies.length],
    normal: vector(1).unit(),
    gap: chance.deviate() / 20,
  }));
  return { bodies, contacts };
}

function solvedByTheLibrary(seed) {
  const bodyOf = (velocity) => new Body({ mass: 1, fixedRotation: true, velocity });
  const { bodies, contacts } = pileOf(seed, bodyOf, new Body({ type: Body.STATIC }));
  const solver = new GSSolver();
  for (const { first, second, normal, gap } of contacts) {
    const contact = Object.assign(new ContactEquation(first, second, Infinity), { a: 1 / DT, b: 1, eps: 0 });
    contact.ni.copy(normal);
    normal.scale(Math.min(-gap, 4 * DT), contact.ri);
    solver.addEquation(contact);
  }
  solver.solve(DT, worldOf(bodies));
  return bodies.map(({ velocity }) => velocity);
}

test("contacts without spin give the velocities of the library's whole equation, to the bit", () => {
  const solver = new ContactSolver();
  let pushed = 0;
  for (let seed = 0; seed < 300; seed++) {
    const { bodies, contacts } = pileOf(seed);
    for (const { first, second, normal, gap } of contacts)
      solver.add(Object.assign(new Contact(first, second), { gap, dt: DT }).pose(normal));
    solver.solve(worldOf(bodies));
    expect(bodies.map(({ velocity }) => velocity)).toEqual(solvedByTheLibrary(seed));
    if (!bodies[0].velocity.almostEquals(pileOf(seed).bodies[0].velocity)) pushed++;
  }
  expect(pushed).toBeGreaterThan(150);
});
