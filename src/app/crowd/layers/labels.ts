// What is written on the track: the corners' numbers, and each shortcut's odds.

import { vec3d } from 'wgpu-matrix';
import { EMPTY_LAYOUT } from '../../../layout/create.ts';
import type { Layout } from '../../../layout/layout.ts';
import type { Triple } from '../../../math/vector.ts';
import type { CrowdReport, DetourRisk } from '../../../playtest/crowd/reports.ts';
import type { Skill } from '../../../sim/drivers/players/skills.ts';
import { placeAtDistance } from '../../../sim/race/respawn.ts';
import { RING } from '../../../track/rings/ring-layout.ts';
import { ringValue, topOf } from '../../../track/rings/rings.ts';
import { otherSide } from '../../../track/span.ts';
import type { Track } from '../../../track/track.ts';
import { COLOURS } from '../../editing/colours.ts';
import { TONES } from '../../playtest/look.ts';
import { type Severity, severitiesOf } from '../severity.ts';
import { headlineOf, percent, SKILL_NAMES } from '../wording.ts';
import { SKILL_COLOURS } from './palette.ts';

export interface Line {
  readonly text: string;
  readonly colour: string;
}

export interface Label {
  readonly point: Triple;
  /** It would rather stand on the side of its point that is away from this. */
  readonly inside: Triple;
  readonly lines: readonly Line[];
  readonly severity?: Severity;
}

/** Lesser differences are not worth a word: of hits and respawns a passage, and of the share who miss the turn. */
const [FEW_HITS, FEW_RESPAWNS, FEW_MISSES] = [0.25, 0.02, 0.05];
/** The more there are the usual way, the more they scatter, so a greater risk must also be this many times as great. */
const CLEARLY_MORE = 1.25;

const isRiskier = (risk: number, usual: number, few: number) =>
  risk - usual >= few && risk >= CLEARLY_MORE * usual;

/** Each stands by the outer wall at its apex. Where there is no room for all, the first are those most hit. */
export function cornerLabelsOf({ lap }: Track, { corners }: CrowdReport, names: readonly string[]): Label[] {
  const severities = severitiesOf(corners);
  const named = corners.map((corner, i) => ({ ...corner, name: names[i], severity: severities[i] }));
  return named
    .sort((a, b) => b.wallHits - a.wallHits)
    .map(({ apex, direction, name, severity }) => {
      const place = placeAtDistance(lap, apex);
      const point = ringValue(place, topOf(otherSide(direction)));
      const inside = ringValue(place, RING.ACROSS);
      vec3d.addScaled(point, inside, direction === 'right' ? 1 : -1, inside);
      const colour = severity === 'worst' ? COLOURS.outline : COLOURS.plain;
      return { point, inside, severity, lines: [{ text: name, colour }] };
    });
}

function gainOf(detour: DetourRisk, layout: Layout): Line {
  const { saves, savesUncertainty } = detour;
  const gains = saves !== null && saves > (savesUncertainty ?? Infinity);
  const colour = saves === null ? TONES.error : gains ? TONES.good : COLOURS.plain;
  return { text: headlineOf(detour, layout), colour };
}

function oddsOf(detour: DetourRisk): Line[] {
  const { wallHits, respawns, missed, onLap } = detour;
  const lines = [
    {
      text: `${wallHits.toFixed(1)} hits, against ${onLap.wallHits.toFixed(1)} the usual way`,
      colour: isRiskier(wallHits, onLap.wallHits, FEW_HITS) ? TONES.warning : TONES.quiet,
    },
  ];
  if (Math.max(respawns, onLap.respawns) >= FEW_RESPAWNS)
    lines.push({
      text: `${respawns.toFixed(2)} respawns, against ${onLap.respawns.toFixed(2)}`,
      colour: isRiskier(respawns, onLap.respawns, FEW_RESPAWNS) ? TONES.error : TONES.quiet,
    });
  if (missed >= FEW_MISSES) lines.push({ text: `${percent(missed)} miss the turn`, colour: TONES.warning });
  return lines;
}

/** The usual way's figures, and the uncertainty, are known only for the whole crowd, so a skill gets a line below those. */
function oddsFor(skill: Skill, detour: DetourRisk): Line[] {
  const own = detour.skills.find((each) => each.skill === skill);
  if (!own) return oddsOf(detour);
  const { saves, wallHits } = own;
  const outcome =
    saves === null ? 'never get through' : `${saves > 0 ? 'gain' : 'lose'} ${Math.abs(saves).toFixed(1)} s`;
  const text = `${SKILL_NAMES[skill]} ${outcome}, with ${wallHits.toFixed(1)} hits`;
  return [...oddsOf(detour), { text, colour: SKILL_COLOURS[skill] }];
}

/** A route that is no way round has a problem's pin instead. Those that save most come first. */
export function shortcutLabelsOf(
  { detours }: CrowdReport,
  skill: Skill | null,
  layout = EMPTY_LAYOUT,
): Label[] {
  return detours
    .filter(({ closed }) => !closed)
    .sort((a, b) => (b.saves ?? 0) - (a.saves ?? 0))
    .map((detour) => ({
      point: detour.position,
      inside: detour.position,
      lines: [gainOf(detour, layout), ...(skill ? oddsFor(skill, detour) : oddsOf(detour))],
    }));
}
