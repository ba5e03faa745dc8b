// What is written on the track: the corners' numbers, and each shortcut's odds.
import { vec3d } from 'wgpu-matrix';
import { modulo } from '../../../math/scalar.ts';
import type { Triple } from '../../../math/vector.ts';
import type { CrowdReport, DetourRisk } from '../../../playtest/crowd/reports.ts';
import type { Skill } from '../../../sim/drivers/players/skills.ts';
import { placeOnLap } from '../../../track/lap.ts';
import { RING } from '../../../track/rings/ring-layout.ts';
import { ringValue, topOf } from '../../../track/rings/rings.ts';
import { otherSide } from '../../../track/span.ts';
import type { Track } from '../../../track/track.ts';
import { COLOURS } from '../../editing/colours.ts';
import { TONES } from '../../playtest/look.ts';

export interface Line {
  readonly text: string;
  readonly colour: string;
}

export interface Label {
  readonly point: Triple;
  /** It would rather stand on the side of its point that is away from this. */
  readonly inside: Triple;
  readonly lines: readonly Line[];
}

/** Lesser differences are not worth a word: of hits and respawns a passage, and of the share who miss the turn. */
const [FEW_HITS, FEW_RESPAWNS, FEW_MISSES] = [0.25, 0.02, 0.05];

/** Each stands by the outer wall at its apex. Where there is no room for all, the first are those most hit. */
export function cornerLabelsOf({ lap }: Track, { corners }: CrowdReport, names: readonly string[]): Label[] {
  const named = corners.map((corner, i) => ({ ...corner, name: names[i] }));
  return named
    .sort((a, b) => b.wallHits - a.wallHits)
    .map(({ apex, direction, name }) => {
      const place = placeOnLap(lap, lap.closed ? modulo(apex, lap.length) : apex);
      const point = ringValue(place, topOf(otherSide(direction)));
      const inside = ringValue(place, RING.ACROSS);
      vec3d.addScaled(point, inside, direction === 'right' ? 1 : -1, inside);
      return { point, inside, lines: [{ text: name, colour: COLOURS.plain }] };
    });
}

function gainOf(route: number, saves: number | null, uncertainty: number | null): Line {
  const line = (text: string, colour: string) => ({ text: `Route ${route} ${text}`, colour });
  if (saves === null) return line('is never finished', TONES.error);
  const seconds = `${Math.abs(saves).toFixed(1)}${uncertainty === null ? '' : ` ± ${Math.max(0.1, uncertainty).toFixed(1)}`} s`;
  const gains = saves > (uncertainty ?? 0);
  return line(`${saves > 0 ? 'saves' : 'costs'} ${seconds}`, gains ? TONES.good : COLOURS.plain);
}

/** The lap's side of the comparison, and the uncertainty, are known only for the whole crowd. */
function oddsOf(detour: DetourRisk, skill: Skill | null): Line[] {
  const own = detour.skills.find((each) => each.skill === skill);
  const { saves, wallHits, respawns } = own ?? detour;
  const onLap = own ? null : detour.onLap;
  const risk = (name: 'wallHits' | 'respawns', text: string, digits: number, few: number, tone: string) => ({
    text: onLap
      ? `${text}, against ${onLap[name].toFixed(digits)}${name === 'wallHits' ? ' on the lap' : ''}`
      : text,
    colour: (own ?? detour)[name] - (onLap?.[name] ?? 0) >= few ? tone : TONES.quiet,
  });
  const lines = [
    gainOf(detour.route, saves, own ? null : detour.savesUncertainty),
    risk('wallHits', `${wallHits.toFixed(1)} hits`, 1, FEW_HITS, TONES.warning),
  ];
  if (Math.max(respawns, onLap?.respawns ?? 0) >= FEW_RESPAWNS)
    lines.push(risk('respawns', `${respawns.toFixed(2)} respawns`, 2, FEW_RESPAWNS, TONES.error));
  if (!own && detour.missed >= FEW_MISSES)
    lines.push({ text: `${Math.round(100 * detour.missed)}% miss the turn`, colour: TONES.warning });
  return lines;
}

/** A route that is no way round has a problem's pin instead. Those that save most come first. */
export function shortcutLabelsOf({ detours }: CrowdReport, skill: Skill | null): Label[] {
  return detours
    .filter(({ closed }) => !closed)
    .sort((a, b) => (b.saves ?? 0) - (a.saves ?? 0))
    .map((detour) => ({ point: detour.position, inside: detour.position, lines: oddsOf(detour, skill) }));
}
