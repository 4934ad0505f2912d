// The entry of the editor's page.

import { internals } from '../library/internals.js';

internals
  ?.edit()
  .catch((error) =>
    internals.notice.insist(error, [
      { label: '← Triptych', action: () => location.assign('index.html') },
    ]),
  );
