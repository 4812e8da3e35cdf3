// Words of the trade. Any project's notes use them a lot, so they do not show that a prompt is about this one.

/** Stems that ten or more of 4,000 commit messages have, in at least five of eight unrelated open-source projects. */
const STEMS = `
  abl abort accept access accord account action activ ad addit addition address adjust affect ago align alloc allow
  altern anymor api appar appear append applic appropri arg argument arrai assert assign associ attribut auto automat
  avail avoid awai backend base basic becom bin binari bind blob block bool boolean bound buffer built bundl byte
  cach calcul callback caller cannot cap cast caus certain char charact ci clang clarifi class client close cmd com
  combin command common compar comparison compat complex complic comput condit config configur confus connect consid
  consist const constant contain content context control convers convert copi core correctli correspond count cover
  coverag cpu crash creation cross custom data dead decid declar decod default defin definit delai depend deprec
  descript descriptor detect determin dev develop devic dir direct directli directori disabl discuss displai drop
  duplic dynam earli easier effect elimin emit empti enabl encod ensur entir entri enum environ equal escap evalu
  event exact except exclud execut exist exit expand expect explicit explicitli export expos express ext extend
  extens extern extra extract fall fallback fals fd field fill filter flag flush forc form forward frame free freed
  full further futur gcc gener github given global gnu group guarante guard hand handler hardcod have header helper
  hint hit html http id identifi ignor imag immedi import includ inconsist incorrect incorrectli increas indent index
  indic info inform init initi inlin input insert insid instal instanc int integ intend interact interfac intern
  interpret introduc invalid invok io iter itself job join json kei known languag larg latter lead leak least length
  level lib librari limit link linux load local locat lock log logic longer lookup loop lower maco macro maintain
  major man manag manual map mark match max maximum md member memori mention messag metadata method min minimum
  minor mix mode modul mostli multi multipl nativ necessari neg nest newer node none normal note notic null number
  object obviou occur offset often older op oper opt optim order org origin otherwis outsid overflow overrid own
  packag page param paramet parent pars parser part partial particular past patch path pattern perform pkg place
  platform point pointer pool port posit posix possibl potenti practic pre prefer prefix prepar present preserv
  pretti prevent previous print prior privat probabl probe process produc product program project propag properli
  properti protocol provid public purpos py python queri queue quot race rang raw readabl real reason receiv recent
  recurs reduc redund ref refer regardless regress regular reject rel relat releas relev reli replac report reproduc
  request requir reset resolut resourc respect respons restor restrict retriev return reus root rule runner runtim
  safe save scan script search section select self send sens sent separ sequenc server session set setup sever share
  shell side sign signal silent similar singl situat size smaller solut sometim sort sourc space special specif
  specifi src stabl standard state statement static store str stream strict string strip struct structur style sub
  subsequ success switch symbol sync syntax system tabl tag target templat termin text thread thu timeout timer
  togeth tool top total track trail translat treat tree tri trigger true truncat turn twice txt type ubuntu
  uncondition undefin under unfortun unifi unit unknown unlik unnecessari usag user usr usual util valid valu variant
  variou view visibl vs werror window word workaround wrap wrapper year zero
`.replaceAll("\n", " ");

export function isOfTheTrade(term: string): boolean {
  return STEMS.includes(` ${term} `);
}
