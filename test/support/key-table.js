const code = (text) => `\`${text.replaceAll('|', '\\|')}\``;

/** The page's command table as the manual's Markdown: every command that has a key. */
export async function keyTable(driver) {
  await driver.press('F1');
  await driver.centreOf('.key-row');
  const sections = await driver.page.$$eval('.key-table section', (all) =>
    all.map((section) => ({
      heading: section.querySelector('h3').textContent,
      rows: [...section.querySelectorAll('.key-row')].map((row) => ({
        title: row.firstChild.firstChild.textContent,
        about: row.querySelector('small')?.textContent ?? '',
        keys: [...row.querySelectorAll('kbd')].map((key) => key.textContent),
      })),
    })),
  );
  await driver.click('dialog [aria-label=Close]');
  const tables = sections.flatMap(({ heading, rows }) => {
    const lines = rows
      .filter(({ keys }) => keys.length > 0)
      .map(({ title, about, keys }) =>
        `| ${keys.map(code).join(', ')} | ${title}${about && `. ${about}`} |`.replace('…. ', '… '),
      );
    return lines.length > 0
      ? [[`### ${heading}`, '', '| Key | Action |', '|---|---|', ...lines].join('\n')]
      : [];
  });
  return `${tables.join('\n\n')}\n`;
}
