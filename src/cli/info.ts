import type { Command } from 'commander';
import { table } from '../formats/io/table.ts';
import { linesIn } from '../formats/io/text.ts';
import { jumpZonesOf } from '../layout/jump-zone.ts';
import type { Layout } from '../layout/layout.ts';
import { numberAndName } from '../track/route-names.ts';
import { Track } from '../track/track.ts';
import { describeBlockout, summaryOfBlockout } from './blockout/summary.ts';
import { type LoadOptions, loadLayout } from './files.ts';
import { guessLines, pathLines } from './lines/wording.ts';
import { layoutCommand } from './options.ts';
import { type OutputOptions, print } from './output.ts';

function summarise(layout: Layout) {
  const track = new Track(layout);
  const gaps = track.spans().filter((span) => span.isGap);
  const teleporters = gaps.filter(({ from }) => from.teleporter).length;
  return {
    name: layout.name,
    author: layout.author || undefined,
    notes: layout.notes || undefined,
    routes: layout.routes.map(({ id, name, nodes, closed, network }) => ({
      name: name || undefined,
      nodes: nodes.length,
      closed,
      length: track.spansOf(id).reduce((sum, span) => sum + span.length, 0),
      sections: track.spansOf(id).reduce((sum, span) => sum + span.sections, 0),
      network,
    })),
    junctions: track.junctions.length,
    jumps: gaps.length - teleporters,
    teleporters,
    zones: layout.zones.length,
    jumpZones: jumpZonesOf(layout).length,
    pads: layout.routes.flatMap(({ nodes }) => nodes.flatMap(({ pads }) => pads ?? [])).length,
    blockout: layout.blockout && summaryOfBlockout(layout.blockout),
    circuit: track.lap.closed,
    lapLength: track.lap.length,
  };
}

async function info(file: string, options: LoadOptions & OutputOptions): Promise<void> {
  const { layout, source } = await loadLayout(file, options);
  const summary = summarise(layout);
  const routes = summary.routes.map(({ nodes, sections, length, closed, network }, index) => [
    numberAndName(layout, index),
    nodes,
    sections,
    length.toFixed(1),
    closed ? 'closed' : 'open',
    network,
  ]);
  print(options, { ...summary, source: source?.summary, paths: source?.line?.paths }, [
    ...table([
      ['Name', summary.name],
      ...(summary.author ? [['Author', summary.author]] : []),
      ...linesIn(summary.notes).map((line, at) => [at === 0 ? 'Notes' : '', line]),
      ['Lap', `${summary.lapLength.toFixed(1)} units, ${summary.circuit ? 'a circuit' : 'open'}`],
      ['Junctions', summary.junctions],
      ['Jumps', summary.jumps],
      ['Teleporters', summary.teleporters],
      ['Zones', summary.zones],
      ['Jump zones', summary.jumpZones],
      ['Pads', summary.pads],
      ...(layout.blockout ? [['Blockout', describeBlockout(layout.blockout)]] : []),
    ]),
    '',
    ...table([['Route', 'Nodes', 'Sections', 'Length', 'Ends', 'Network'], ...routes]),
    ...(source ? ['', ...table(source.facts)] : []),
    ...pathLines(source?.line),
    ...guessLines(source?.line),
  ]);
}

export function addInfo(program: Command): void {
  layoutCommand(program, 'info', "print a layout's routes, junctions, jumps, zones, pads and lap").action(
    info,
  );
}
