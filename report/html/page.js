// Shows one page of the report at a time, and filters the table. Without it, the report is one long page.
document.documentElement.classList.add('scripted');

const ROWS_AT_ONCE = 100;

async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed.textContent), (mark) => mark.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'));
  const page = document.createElement('article');
  page.id = packed.id;
  page.innerHTML = await new Response(stream).text();
  packed.replaceWith(page);
}

async function showPage() {
  const { hash } = location;
  const id = /^#(p\d+|home)/.exec(hash)?.[1] ?? 'sign-off';
  const found = document.getElementById(id);
  if (found?.localName === 'script') await unpack(found);
  if (hash !== location.hash) return;
  document.querySelector('.shown')?.classList.remove('shown');
  const page = document.getElementById(id) ?? document.getElementById('home');
  page.classList.add('shown');
  const finding = document.getElementById(hash.slice(1));
  if (finding?.localName === 'details') {
    finding.open = true;
    finding.scrollIntoView();
  } else scrollTo(0, 0);
}

function setUpFilter() {
  const [filter, more, none] = ['filter', 'more', 'none'].map((id) => document.getElementById(id));
  const tiles = [...document.querySelectorAll('button.tile')];
  const rows = [...document.querySelectorAll('#programs tbody tr')];
  let limit = ROWS_AT_ONCE;
  let verdict;
  const apply = (newLimit) => {
    limit = newLimit;
    const wanted = filter.value.trim().toLowerCase();
    let matches = 0;
    for (const row of rows) {
      const isMatch =
        (!verdict || row.dataset.verdict === verdict) && (!wanted || row.textContent.toLowerCase().includes(wanted));
      matches += Number(isMatch);
      row.classList.toggle('off', !isMatch || matches > limit);
    }
    more.hidden = matches <= limit;
    none.hidden = matches > 0;
    for (const tile of tiles) tile.setAttribute('aria-pressed', tile.dataset.verdict === verdict);
  };
  filter.addEventListener('input', () => apply(ROWS_AT_ONCE));
  more.addEventListener('click', () => apply(limit + 5 * ROWS_AT_ONCE));
  for (const tile of tiles) {
    tile.addEventListener('click', () => {
      verdict = verdict === tile.dataset.verdict ? undefined : tile.dataset.verdict;
      apply(ROWS_AT_ONCE);
    });
  }
  apply(limit);
}

/** Pointing at a dataset lights it up in every step that uses it. */
function followDataset({ target }) {
  const job = target.closest('.job');
  const number = target.closest('.dataset')?.dataset.dataset;
  for (const box of job?.querySelectorAll('.dataset') ?? [])
    box.classList.toggle('lit', box.dataset.dataset === number);
}

addEventListener('DOMContentLoaded', () => {
  setUpFilter();
  addEventListener('hashchange', showPage);
  document.body.addEventListener('mouseover', followDataset);
  if (location.hash) showPage();
});
addEventListener('beforeprint', () => {
  for (const finding of document.querySelectorAll('.shown .finding')) finding.open = true;
});
