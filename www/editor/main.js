// The entry of the editor's page, which hosts a player for what is being written.

import { loadLanguage, words } from '../i18n/index.js';
import { hostedBy } from '../player/main.js';
import { keepOffline } from '../store/offline.js';
import { useRules } from '../store/records.js';
import { Draft } from './draft.js';
import { Editor } from './editor.js';
import { loadModule } from './module.js';

/** @type {import('../player/host.js').Host} */
const HOST = {
  features: [],
  showsMistakes: true,
  pictureTools: 'page',
  pictureSettings: () => 'follow',
  // Each game is the last one, edited, even if its title has been changed.
  identify: (build) => (build.ifid = 'preview'),
  async greet(context, earlier) {
    const replays = () => context.fetchPart(() => import('../player/features/replay/replayer.js'));
    return earlier && (await replays()).keepPlace(context, earlier);
  },
};

const player = /** @type {import('../player/element.js').TriptychPlayer} */ (
  document.querySelector('triptych-player')
);
const launcher = hostedBy(player, () => HOST);

async function openEditor() {
  const { fetchPart } = launcher.frame.notice;
  const [module] = await Promise.all([fetchPart(loadModule), fetchPart(loadLanguage)]);
  useRules(async () => module);
  const draft = await Draft.open(new URLSearchParams(location.hash.slice(1)), module);
  document.documentElement.lang = words.language;
  new Editor(draft, module, player, launcher).refresh();
  keepOffline();
}

openEditor().catch((error) =>
  launcher.frame.notice.insist(error, [
    { label: '← Triptych', action: () => location.assign('index.html') },
  ]),
);
