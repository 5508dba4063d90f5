// The interface's words and its ways of writing times, in each locale.
import { locale, newer } from "./state";

const LANGUAGES = ["en", "es", "pt", "de", "ja", "ar"];

const WORDS = {
  today: "Today|Hoy|Hoje|Heute|今日|اليوم",
  yesterday: "Yesterday|Ayer|Ontem|Gestern|昨日|أمس",
  you: "You|Tú|Você|Du|あなた|أنت",
  self: "(You)|(Tú)|(você)|(Du)|(自分)|(أنت)",
  maybe: "Maybe|Quizás|Talvez|Vielleicht|おそらく|ربما",
  search: "Search or start a new chat|Buscar un chat o iniciar uno nuevo|Pesquisar ou começar uma nova conversa|Suchen oder neuen Chat beginnen|検索または新しいチャットを開始|البحث أو بدء دردشة جديدة",
  find: "Search|Buscar|Pesquisar|Suchen|検索|بحث",
  cancelSearch: "Cancel search|Cancelar búsqueda|Cancelar pesquisa|Suche abbrechen|検索をキャンセル|إلغاء البحث",
  results: "Search results.|Resultados de la búsqueda.|Resultados da pesquisa.|Suchergebnisse.|検索結果|نتائج البحث.",
  noResults: "No chats, contacts or messages found|No se encontró ningún chat, contacto ni mensaje|Nenhuma conversa, contato ou mensagem foi encontrada|Keine Chats, Kontakte oder Nachrichten gefunden|チャット、連絡先、メッセージが見つかりません|لم يتم العثور على دردشات أو جهات اتصال أو رسائل",
  chatList: "Chat list|Lista de chats|Lista de conversas|Chatliste|チャットリスト|قائمة الدردشات",
  chats: "Chats|Chats|Conversas|Chats|チャット|الدردشات",
  contacts: "Contacts|Contactos|Contatos|Kontakte|連絡先|جهات الاتصال",
  common: "Groups in common|Grupos en común|Grupos em comum|Gemeinsame Gruppen|共通のグループ|المجموعات المشتركة",
  alsoIn: "# is also in this group|# también está en este grupo|# também está neste grupo|# ist auch in dieser Gruppe|#さんもこのグループにいます|# أيضًا في هذه المجموعة",
  messages: "Messages|Mensajes|Mensagens|Nachrichten|メッセージ|الرسائل",
  askAI: "Ask Meta AI|Preguntar a Meta AI|Pergunte à Meta AI|Meta AI fragen|Meta AIに質問|اسأل Meta AI",
  all: "All|Todos|Tudo|Alle|すべて|الكل",
  unread: "Unread|No leídos|Não lidas|Ungelesen|未読|غير مقروءة",
  favorites: "Favorites|Favoritos|Favoritas|Favoriten|お気に入り|المفضلة",
  groups: "Groups|Grupos|Grupos|Gruppen|グループ|المجموعات",
  archived: "Archived|Archivados|Arquivadas|Archiviert|アーカイブ済み|مؤرشفة",
  unreadOne: "# unread message|# mensaje no leído|# mensagem não lida|# ungelesene Nachricht|未読メッセージ#件|# رسالة غير مقروءة",
  unreadMany: "# unread messages|# mensajes no leídos|# mensagens não lidas|# ungelesene Nachrichten|未読メッセージ#件|# رسائل غير مقروءة",
  muted: "Muted chat|Chat silenciado|Conversa silenciada|Stummgeschalteter Chat|ミュート中のチャット|دردشة مكتومة",
  pinned: "Pinned chat|Chat fijado|Conversa fixada|Fixierter Chat|固定されたチャット|دردشة مثبتة",
  draft: "Draft|Borrador|Rascunho|Entwurf|下書き|مسودة",
  encrypted: "Your personal messages are end-to-end encrypted|Tus mensajes personales están cifrados de extremo a extremo|Suas mensagens pessoais são protegidas com a criptografia de ponta a ponta|Deine persönlichen Nachrichten sind Ende-zu-Ende-verschlüsselt|個人的なメッセージはエンドツーエンドで暗号化されています|رسائلك الشخصية مشفرة تمامًا بين الطرفين",
  connecting: "Connecting|Conectando|Conectando|Verbinden|接続中|جارٍ الاتصال",
  retrying: "Retrying…|Reintentando…|Tentando novamente…|Erneuter Versuch …|再試行中…|جارٍ إعادة المحاولة…",
  retry: "Retry now|Reintentar ahora|Tentar agora|Jetzt erneut versuchen|今すぐ再試行|إعادة المحاولة الآن",
  restricted: "Your account is restricted|Tu cuenta está restringida|Sua conta está restrita|Dein Konto ist eingeschränkt|アカウントが制限されています|حسابك مقيَّد",
  crashed: "Unexpected error occurred.|Ocurrió un error inesperado.|Ocorreu um erro inesperado.|Ein unerwarteter Fehler ist aufgetreten.|予期しないエラーが発生しました。|حدث خطأ غير متوقع.",
  reload: "Reload|Volver a cargar|Recarregar|Neu laden|再読み込み|إعادة التحميل",
  looking: "Looking for chats, contacts or messages…|Buscando chats, contactos o mensajes…|Procurando conversas, contatos ou mensagens…|Suche nach Chats, Kontakten oder Nachrichten …|チャット、連絡先、メッセージを検索中…|جارٍ البحث عن الدردشات أو جهات الاتصال أو الرسائل…",
  notInContacts: "Not in your contacts|No está en tus contactos|Não está na sua lista de contatos|Nicht in deinen Kontakten|連絡先に登録されていません|ليس ضمن جهات اتصالك",
  lockedChats: "Locked chats|Chats restringidos|Conversas trancadas|Gesperrte Chats|ロック中のチャット|الدردشات المقفلة",
  noArchived: "No archived chats|No hay chats archivados|Nenhuma conversa arquivada|Keine archivierten Chats|アーカイブ済みのチャットはありません|لا توجد دردشات مؤرشفة",
  menu: "Menu|Menú|Mais opções|Menü|メニュー|القائمة",
  back: "Back|Atrás|Voltar|Zurück|戻る|رجوع",
  close: "Close|Cerrar|Fechar|Schließen|閉じる|إغلاق",
  cancel: "Cancel|Cancelar|Cancelar|Abbrechen|キャンセル|إلغاء",
  proceed: "Continue|Continuar|Continuar|Weiter|次へ|متابعة",
  news: "A fresh look for WhatsApp Web|WhatsApp Web tiene un nuevo diseño|O WhatsApp Web está de cara nova|WhatsApp Web in neuem Design|WhatsApp Webが新しくなりました|مظهر جديد لواتساب ويب",
  scan: "Scan to log in|Escanea para iniciar sesión|Escaneie para entrar|Zum Anmelden scannen|スキャンしてログイン|امسح الرمز لتسجيل الدخول",
  loading: "Loading your chats|Cargando tus chats|Carregando suas conversas|Deine Chats werden geladen|チャットを読み込んでいます|جارٍ تحميل دردشاتك",
  unlock: "Unlock|Desbloquear|Desbloquear|Entsperren|ロック解除|فتح القفل",
  logOut: "Log out|Cerrar sesión|Desconectar|Abmelden|ログアウト|تسجيل الخروج",
  useHere: "Use here|Usar aquí|Usar nesta janela|Hier verwenden|ここで使用|الاستخدام هنا",
  elsewhere: 'WhatsApp is open in another window. Click "Use here" to use WhatsApp in this window.|WhatsApp está abierto en otra ventana. Haz clic en "Usar aquí" para usar WhatsApp en esta ventana.|O WhatsApp está aberto em outra janela. Clique em "Usar nesta janela" para usar o WhatsApp aqui.|WhatsApp ist in einem anderen Fenster geöffnet. Klicke auf „Hier verwenden“.|WhatsAppは別のウィンドウで開いています。「ここで使用」をクリックしてください。|واتساب مفتوح في نافذة أخرى. انقر على "الاستخدام هنا".',
  details: "Profile details|Detalles del perfil|Dados do perfil|Profildetails|プロフィールの詳細|تفاصيل الملف الشخصي",
  toBottom: "Scroll to bottom|Ir al final|Rolar para o final|Nach unten scrollen|一番下へスクロール|التمرير إلى الأسفل",
  recent: "Load recent messages…|Cargar mensajes recientes…|Carregar mensagens recentes…|Neueste Nachrichten laden …|最近のメッセージを読み込む…|تحميل الرسائل الأخيرة…",
  loadingMessages: "loading messages…|cargando mensajes…|carregando mensagens…|Nachrichten werden geladen …|メッセージを読み込み中…|جارٍ تحميل الرسائل…",
  "phone-offer": "Click here to get older messages from your phone.|Haz clic aquí para obtener mensajes anteriores de tu teléfono.|Clique neste aviso para carregar mensagens mais antigas do seu celular.|Klicke hier, um ältere Nachrichten von deinem Telefon abzurufen.|ここをクリックして電話から古いメッセージを取得します。|انقر هنا للحصول على الرسائل الأقدم من هاتفك.",
  syncing: "Syncing older messages. Click to see progress.|Sincronizando mensajes más antiguos. Haz clic para ver el progreso.|Sincronizando mensagens mais antigas. Clique para ver o progresso.|Ältere Nachrichten werden synchronisiert. Klicke, um den Fortschritt zu sehen.|古いメッセージを同期しています。クリックして進行状況を確認します。|جارٍ مزامنة الرسائل الأقدم. انقر لعرض التقدم.",
  "phone-only": "Use WhatsApp on your phone to see older messages.|Usa WhatsApp en tu teléfono para ver mensajes anteriores.|Use o WhatsApp no seu celular para ver mensagens mais antigas.|Verwende WhatsApp auf deinem Telefon, um ältere Nachrichten zu sehen.|古いメッセージを見るには電話のWhatsAppを使用してください。|استخدم واتساب على هاتفك لرؤية الرسائل الأقدم.",
  pending: "Pending|Pendiente|Pendente|Ausstehend|保留中|قيد الانتظار",
  sent: "Sent|Enviado|Enviada|Gesendet|送信済み|تم الإرسال",
  delivered: "Delivered|Entregado|Entregue|Zugestellt|配信済み|تم التسليم",
  read: "Read|Leído|Lida|Gelesen|既読|تمت القراءة",
  edited: "Edited|Editado|Editada|Bearbeitet|編集済み|تم التعديل",
  forwarded: "Forwarded|Reenviado|Encaminhada|Weitergeleitet|転送済み|محوّلة",
  quoted: "Quoted message|Mensaje citado|Mensagem citada|Zitierte Nachricht|引用メッセージ|رسالة مقتبسة",
  readMore: "Read more|Leer más|Ler mais|Mehr lesen|続きを読む|قراءة المزيد",
  reactions: "reaction #. View reactions|reacción #. Ver reacciones|reação #. Ver reações|Reaktion #. Reaktionen ansehen|リアクション #。リアクションを表示|التفاعل #. عرض التفاعلات",
  deleted: "This message was deleted|Se eliminó este mensaje.|Mensagem apagada|Diese Nachricht wurde gelöscht.|このメッセージは削除されました|تم حذف هذه الرسالة",
  ciphertext: "Waiting for this message. This may take a while.|Esperando el mensaje. Esto puede tomar tiempo.|Aguardando mensagem. Essa ação pode levar alguns instantes.|Warte auf diese Nachricht. Das kann einen Moment dauern.|メッセージを待機中です。|في انتظار هذه الرسالة. قد يستغرق ذلك بعض الوقت.",
  image: "Photo|Foto|Foto|Foto|写真|صورة",
  video: "Video|Video|Vídeo|Video|動画|فيديو",
  voice: "Voice message|Mensaje de voz|Mensagem de voz|Sprachnachricht|ボイスメッセージ|رسالة صوتية",
  audio: "Audio|Audio|Áudio|Audio|オーディオ|مقطع صوتي",
  document: "Document|Documento|Documento|Dokument|ドキュメント|مستند",
  sticker: "Sticker|Sticker|Figurinha|Sticker|ステッカー|ملصق",
  poll: "Poll|Encuesta|Enquete|Umfrage|アンケート|استطلاع رأي",
  openPicture: "Open picture|Abrir foto|Abrir imagem|Bild öffnen|写真を開く|فتح الصورة",
  play: "Play voice message|Reproducir mensaje de voz|Reproduzir mensagem de voz|Sprachnachricht abspielen|ボイスメッセージを再生|تشغيل الرسالة الصوتية",
  contextMenu: "Context menu|Menú contextual|Menu de contexto|Kontextmenü|コンテキストメニュー|قائمة السياق",
  reply: "Reply|Responder|Responder|Antworten|返信|رد",
  replyPrivately: "Reply privately|Responder en privado|Responder em particular|Privat antworten|個別に返信|رد بشكل خاص",
  react: "React|Reaccionar|Reagir|Reagieren|リアクション|تفاعل",
  moreReactions: "More reactions|Más reacciones|Mais reações|Weitere Reaktionen|その他のリアクション|المزيد من التفاعلات",
  download: "Download|Descargar|Baixar|Herunterladen|ダウンロード|تنزيل",
  edit: "Edit|Editar|Editar|Bearbeiten|編集|تعديل",
  forMe: "Delete for me|Eliminar para mí|Apagar para mim|Für mich löschen|自分の画面から削除|الحذف لدي",
  forEveryone: "Delete for everyone|Eliminar para todos|Apagar para todos|Für alle löschen|全員の画面から削除|الحذف لدى الجميع",
  forward: "Forward|Reenviar|Encaminhar|Weiterleiten|転送|إعادة توجيه",
  star: "Star|Destacar|Favoritar|Mit Stern markieren|スター|تمييز بنجمة",
  report: "Report|Reportar|Denunciar|Melden|報告|إبلاغ",
  delete: "Delete|Eliminar|Apagar|Löschen|削除|حذف",
  archive: "Archive chat|Archivar chat|Arquivar conversa|Chat archivieren|チャットをアーカイブ|أرشفة الدردشة",
  pin: "Pin|Fijar|Fixar|Fixieren|固定|تثبيت",
  unarchive: "Unarchive chat|Desarchivar chat|Desarquivar conversa|Chat aus dem Archiv holen|チャットのアーカイブを解除|إلغاء أرشفة الدردشة",
  unpin: "Unpin|Desfijar|Desafixar|Loslösen|固定を解除|إلغاء التثبيت",
  pinLimit: "You can only pin up to # chats.|Solo puedes fijar hasta # chats.|Você só pode fixar até # conversas.|Du kannst nur bis zu # Chats fixieren.|固定できるチャットは#件までです。|يمكنك تثبيت # دردشات فقط.",
  mute: "Mute notifications|Silenciar notificaciones|Silenciar notificações|Benachrichtigungen stummschalten|通知をミュート|كتم الإشعارات",
  unmute: "Unmute notifications|Reactivar notificaciones|Reativar notificações|Stummschaltung aufheben|ミュートを解除|إلغاء كتم الإشعارات",
  eightHours: "8 hours|8 horas|8 horas|8 Stunden|8時間|٨ ساعات",
  oneWeek: "1 week|1 semana|1 semana|1 Woche|1週間|أسبوع واحد",
  always: "Always|Siempre|Sempre|Immer|常時|دائمًا",
  lockChat: "Lock chat|Restringir chat|Trancar conversa|Chat sperren|チャットをロック|قفل الدردشة",
  clearChat: "Clear chat|Vaciar chat|Limpar conversa|Chat leeren|チャットを消去|مسح محتوى الدردشة",
  markUnread: "Mark as unread|Marcar como no leído|Marcar como não lida|Als ungelesen markieren|未読にする|تمييز كغير مقروءة",
  markRead: "Mark as read|Marcar como leído|Marcar como lida|Als gelesen markieren|既読にする|تمييز كمقروءة",
  block: "Block|Bloquear|Bloquear|Blockieren|ブロック|حظر",
  exit: "Exit group|Salir del grupo|Sair do grupo|Gruppe verlassen|グループを退会|الخروج من المجموعة",
  type: "Type a message|Escribe un mensaje|Digite uma mensagem|Gib eine Nachricht ein|メッセージを入力|اكتب رسالة",
  send: "Send|Enviar|Enviar|Senden|送信|إرسال",
  attach: "Attach|Adjuntar|Anexar|Anhängen|添付|إرفاق",
  emojis: "Emojis, GIFs, Stickers|Emojis, GIF, stickers|Emojis, GIFs, figurinhas|Emojis, GIFs, Sticker|絵文字、GIF、ステッカー|الرموز التعبيرية والملصقات",
  photos: "Photos & videos|Fotos y videos|Fotos e vídeos|Fotos & Videos|写真と動画|الصور ومقاطع الفيديو",
  discard: "Discard|Descartar|Descartar|Verwerfen|破棄|تجاهل",
  discardSelection: "Discard selection?|¿Descartar la selección?|Deseja descartar a seleção?|Auswahl verwerfen?|選択を破棄しますか？|هل تريد تجاهل التحديد؟",
  onlyAdmins: "Only admins can send messages|Solo los administradores pueden enviar mensajes|Somente admins podem enviar mensagens|Nur Admins können Nachrichten senden|管理者のみがメッセージを送信できます|يمكن للمشرفين فقط إرسال الرسائل",
  blocked: "Can't send a message to blocked contact #.|No puedes enviar mensajes al contacto bloqueado #.|Não é possível enviar mensagens ao contato bloqueado #.|Senden an den blockierten Kontakt # nicht möglich.|ブロック中の#さんには送信できません。|لا يمكن إرسال رسالة إلى جهة الاتصال المحظورة #.",
  groupInfo: "Group info|Info. del grupo|Dados do grupo|Gruppeninfo|グループ情報|معلومات المجموعة",
  contactInfo: "Contact info|Info. del contacto|Dados do contato|Kontaktinfo|連絡先情報|معلومات جهة الاتصال",
  members: "# members|# miembros|# membros|# Mitglieder|メンバー#人|# عضوًا",
  admin: "Group admin|Admin. del grupo|Admin do grupo|Gruppenadmin|グループ管理者|مشرف المجموعة",
  viewAll: "View all (# more)|Ver todos (# más)|Ver tudo (mais #)|Alle anzeigen (# weitere)|すべて表示（他#人）|عرض الكل (# آخرون)",
  invite: "Invite to group via link|Invitar al grupo con un enlace|Convidar via link|Mit Link einladen|リンクで招待|دعوة عبر رابط",
  addDescription: "Add group description|Añade una descripción del grupo|Adicionar descrição ao grupo|Gruppenbeschreibung hinzufügen|グループの説明を追加|إضافة وصف للمجموعة",
};

export type Word = keyof typeof WORDS;

export function say(word: Word, filling: string | number = ""): string {
  const text = WORDS[word].split("|")[LANGUAGES.indexOf(locale.slice(0, 2))] ?? word;
  return text.replace("#", () => (typeof filling === "number" ? digits(filling) : filling));
}

export function unreadMessages(count: number): string {
  return say(count === 1 ? "unreadOne" : "unreadMany", count);
}

export function digits(latin: string | number): string {
  return locale === "ar" ? String(latin).replaceAll(/\d/g, (digit) => "٠١٢٣٤٥٦٧٨٩".charAt(Number(digit))) : String(latin);
}

function two(value: number): string {
  return String(value).padStart(2, "0");
}

export function timeOf(unix: number): string {
  const at = new Date(unix * 1000);
  const [hour, minute] = [at.getHours(), two(at.getMinutes())];
  const twelve = (am: string, pm: string): string => `${hour % 12 || 12}:${minute}${hour < 12 ? am : pm}`;
  switch (locale) {
    case "en-US": return newer ? twelve("\u202fAM", "\u202fPM") : twelve(" AM", " PM");
    case "es": return newer ? twelve("\u00a0a.\u00a0m.", "\u00a0p.\u00a0m.") : `${hour}:${minute}`;
    case "ar": return digits(twelve(" ص", " م"));
    case "ja": return `${hour}:${minute}`;
    default: return `${two(hour)}:${minute}`;
  }
}

export function dateOf(unix: number): string {
  const at = new Date(unix * 1000);
  const [year, month, day] = [at.getFullYear(), at.getMonth() + 1, at.getDate()];
  switch (locale) {
    case "en-US": return `${month}/${day}/${year}`;
    case "es": return `${day}/${month}/${year}`;
    case "de": return `${day}.${month}.${year}`;
    case "ja": return `${year}/${month}/${day}`;
    case "ar": return digits(`${day}\u200f/${month}\u200f/${year}`);
    default: return `${two(day)}/${two(month)}/${year}`;
  }
}

/** The number of the local calendar day. */
export function dayNumber(unix: number): number {
  const at = new Date(unix * 1000);
  return Date.UTC(at.getFullYear(), at.getMonth(), at.getDate()) / 86_400_000;
}

function daysAgo(unix: number): number {
  return dayNumber(Date.now() / 1000) - dayNumber(unix);
}

export function dayOf(unix: number): string {
  const age = daysAgo(unix);
  if (age === 0) return say("today");
  if (age === 1) return say("yesterday");
  return age > 1 && age < 7 ? new Date(unix * 1000).toLocaleDateString(locale, { weekday: "long" }) : dateOf(unix);
}

export function listTimeOf(unix: number): string {
  return daysAgo(unix) === 0 ? timeOf(unix) : dayOf(unix);
}

export function lengthOf(seconds = 7): string {
  return digits(`${Math.floor(seconds / 60)}:${two(seconds % 60)}`);
}

export function sizeOf(bytes = 0): string {
  if (bytes < 1024) return `${digits(bytes)} B`;
  return bytes < 2 ** 20 ? `${digits(Math.round(bytes / 1024))} kB` : `${digits(Math.round(bytes / 2 ** 20))} MB`;
}
