import type { Bytes } from '../../../formats/format.ts';
import { saveBytes } from '../../files/disk.ts';
import { notify } from '../../widgets/notices.ts';

export async function saveRecording(name: string, bytes: Bytes): Promise<void> {
  const file = await saveBytes(name, bytes);
  if (file) notify(`Saved ${file.name}`, { kind: 'success' });
}
