// The cases that run beside a GPU device, in Chromium or in Node.
import { nameOfAdapter, requestTimedDevice } from '../src/app/benchmark/rebuild.ts';
import { edit } from './cases/edit.js';
import { framePeer } from './cases/frame-peer.js';
import { mesh, meshFloor, meshSubmit, meshWithJunctions } from './cases/mesh.js';
import { offscreenFrame } from './cases/offscreen.js';
import { raceTick } from './cases/race-tick.js';
import { tick, tickScale } from './cases/tick.js';
import { check } from './measure.js';

const CASES = {
  mesh,
  'mesh-submit': meshSubmit,
  'mesh-floor': meshFloor,
  'mesh-junctions': meshWithJunctions,
  edit,
  tick,
  'tick-scale': tickScale,
  'race-tick': raceTick,
  'offscreen-frame': offscreenFrame,
  'frame-peer': framePeer,
};

export async function adapterOf(gpu) {
  const adapter = await gpu?.requestAdapter({ powerPreference: 'high-performance' });
  return adapter && { adapter, name: nameOfAdapter(adapter), software: adapter.info.isFallbackAdapter };
}

/** Each case gets a device of its own, so that none inherits another's memory. */
export async function runCase(gpu, peers, name, file) {
  const device = await requestTimedDevice((await adapterOf(gpu)).adapter);
  device.pushErrorScope('validation');
  const rows = [];
  for await (const row of CASES[name]({ device, ...peers, file })) rows.push(row);
  const error = await device.popErrorScope();
  device.destroy();
  check(!error, error?.message);
  return rows;
}
