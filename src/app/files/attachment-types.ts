// Apart from what reads such files, which the first load leaves out.

export const PICTURE_TYPES: Record<string, string> = {
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
  '.jpeg': 'image/jpeg',
  '.webp': 'image/webp',
};
export const PICTURE_EXTENSIONS = Object.keys(PICTURE_TYPES);
export const RULE_EXTENSIONS = ['.txt', '.rul', '.rul1', '.ini'];
