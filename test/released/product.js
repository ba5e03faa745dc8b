// The parts of the product that the tests beside this file use. They bundle it again from a copy that has grown.
export { readProject } from '../../src/formats/project/read-project.ts';
export { projectText } from '../../src/formats/project/write-project.ts';
export { readGhost, writeGhost } from '../../src/formats/recordings/ghost-file.ts';
export { readReplay, writeReplay } from '../../src/formats/recordings/replay-file.ts';
export * from '../../src/index.ts';
export { BestLaps } from '../../src/play/best-laps.ts';
export { flyAlike, LayoutCopy, patchesBetween } from '../../src/playtest/workers/patch.ts';
export { layoutHash, shipHash } from '../../src/sim/replay/hash.ts';
export { Playback, Recorder } from '../../src/sim/replay/replay.ts';
