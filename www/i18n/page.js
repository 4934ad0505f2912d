// What the page around the player says. `page` replaces the English of index.html.

import { language } from './language.js';

const en = {
  /** @type {Record<string, string>} */
  page: {},
  publishing: 'Download this as one web page, for anyone to play',
  untitled: 'Untitled story',
  noSamples: 'The samples could not be fetched.',
  notBegun: 'not begun',
  /** @param {number} moves */
  move: (moves) => `move ${moves}`,
  /** @param {number} count */
  showAll: (count) => `Show all ${count}`,
  /** @param {string} title */
  remove: (title) => `Remove ${title}`,
  /** @param {string} title */
  confirm: (title) => `Remove “${title}” from the shelf? Its history and all its branches go too.`,
  /** @param {string} title */
  wanted: (title) =>
    `This link leads to a moment in “${title}”. Open that story’s file to go there.`,
};

/** @type {typeof en} */
const fr = {
  page: {
    shelf: 'Étagère',
    publish: 'Publier',
    open: 'Ouvrir…',
    motto: 'Fictions interactives et images vivantes, dans votre navigateur.',
    continue: 'Continuer',
    dropHere: 'Déposez une histoire sur cette page',
    openOne: 'Ouvrez une histoire',
    kinds:
      'Une histoire Z-machine ou un Blorb d’Infocom, Inform ou Dialog, une aventure Lectures Enjeu ou sa source, le script d’une image avec ses calques, ou un dossier ou un zip qui les contient.',
    chooseFile: 'Choisir un fichier…',
    chooseFolder: 'Choisir un dossier…',
    samples: 'Ou essayez l’une des nôtres',
    sample: 'La lune a disparu d’un vieux tableau. Cinq minutes, pour débuter, en anglais.',
    car: 'Une image dessinée par un script. Ouvrez ses portes, repeignez-la, récrivez-la.',
    lighthouse: 'Allume la lampe avant la tempête. Dix minutes, pour jeunes lecteurs, en anglais.',
    private: 'Rien n’est envoyé\u00a0: histoires et sauvegardes restent sur cet appareil.',
    drop: 'Déposez pour jouer',
    newVersion: 'Une nouvelle version est prête.',
    update: 'Mettre à jour',
    later: 'Plus tard',
  },
  publishing: 'Télécharger en une seule page web, jouable par tous',
  untitled: 'Histoire sans titre',
  noSamples: 'Les exemples n’ont pas pu être téléchargés.',
  notBegun: 'pas commencée',
  move: (moves) => `tour ${moves}`,
  showAll: (count) => `Voir les ${count}`,
  remove: (title) => `Retirer ${title}`,
  confirm: (title) =>
    `Retirer «\u00a0${title}\u00a0» de l’étagère\u00a0? Tout son historique sera effacé.`,
  wanted: (title) =>
    `Ce lien mène à un moment de «\u00a0${title}\u00a0». Ouvrez son fichier pour y aller.`,
};

/** @type {typeof en} */
const ru = {
  page: {
    shelf: 'Полка',
    publish: 'Издать',
    open: 'Открыть…',
    motto: 'Интерактивная литература и живые картинки в вашем браузере.',
    continue: 'Продолжить',
    dropHere: 'Перетащите историю на эту страницу',
    openOne: 'Откройте историю',
    kinds:
      'История для Z-машины или Blorb от Infocom, Inform или Dialog; приключение Lectures Enjeu или его исходник; скрипт картинки с изображениями; папка или zip-архив с ними.',
    chooseFile: 'Выбрать файл…',
    chooseFolder: 'Выбрать папку…',
    samples: 'Или попробуйте наши',
    sample: 'Со старой картины пропала луна. Пять минут, для начинающих, на английском.',
    car: 'Картинка, нарисованная скриптом. Откройте двери, перекрасьте, перепишите.',
    lighthouse: 'Зажгите маяк до бури. Десять минут, для юных читателей, на английском.',
    private: 'Ничего не отправляется: истории и сохранения остаются на этом устройстве.',
    drop: 'Отпустите, чтобы играть',
    newVersion: 'Готова новая версия.',
    update: 'Обновить',
    later: 'Позже',
  },
  publishing: 'Скачать одной веб-страницей, чтобы играть мог любой',
  untitled: 'История без названия',
  noSamples: 'Не удалось загрузить примеры.',
  notBegun: 'не начата',
  move: (moves) => `ход ${moves}`,
  showAll: (count) => `Показать все (${count})`,
  remove: (title) => `Убрать «${title}»`,
  confirm: (title) => `Убрать «${title}» с полки? Журнал и все ветки тоже будут удалены.`,
  wanted: (title) =>
    `Ссылка ведёт к моменту в «${title}». Откройте файл этой истории, чтобы попасть туда.`,
};

export const words = { en, fr, ru }[language];

export function translatePage() {
  document.documentElement.lang = language;
  for (const [name, text] of Object.entries(words.page))
    document.querySelector(`[data-word=${name}]`)?.replaceChildren(text);
}
