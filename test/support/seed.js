import fc from 'fast-check';

// Property tests repeat exactly; HOVERLINE_SEED explores other cases.
fc.configureGlobal({ seed: Number(process.env.HOVERLINE_SEED ?? 2159) });
