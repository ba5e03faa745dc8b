// What the project's reader and writer agree on, apart from the layout's own defaults.
import type { CtlReading, ReferenceImage } from '../../layout/layout.ts';

export const PROJECT_VERSION = 1;

export const DEFAULT_REFERENCE: Omit<ReferenceImage, 'data'> = {
  path: '',
  position: [0, 0, 0],
  width: 100,
  opacity: 0.6,
  locked: false,
};

export const ASSUMED_READING: CtlReading = { worldTangents: false, wallsFromNode: false };
