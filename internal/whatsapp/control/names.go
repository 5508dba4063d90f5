// Code generated from js/act/controls.ts by go generate. DO NOT EDIT.

package control

var (
	AllMembers              = Control{Name: "allMembers"}
	Archived                = Control{Name: "archived"}
	ArchivedItem            = Control{Name: "archivedItem"}
	Attach                  = Control{Name: "attach"}
	AttachDocument          = Control{Name: "attachDocument"}
	AttachPicture           = Control{Name: "attachPicture"}
	Bubble                  = Control{Name: "bubble"}
	CancelQuote             = Control{Name: "cancelQuote"}
	ChatInfo                = Control{Name: "chatInfo"}
	ChatRow                 = Control{Name: "chatRow"}
	CloseInfo               = Control{Name: "closeInfo"}
	CloseMembers            = Control{Name: "closeMembers"}
	CloseOurPreview         = Control{Name: "closeOurPreview"}
	ClosePreview            = Control{Name: "closePreview"}
	ConfirmDialog           = Control{Name: "confirmDialog"}
	ConfirmDiscard          = Control{Name: "confirmDiscard"}
	ConfirmMute             = Control{Name: "confirmMute"}
	DescriptionMore         = Control{Name: "descriptionMore"}
	DismissDialog           = Control{Name: "dismissDialog"}
	Document                = Control{Name: "document"}
	DownloadItem            = Control{Name: "downloadItem"}
	EmojiPicker             = Control{Name: "emojiPicker"}
	FetchMedia              = Control{Name: "fetchMedia"}
	FilterTab               = Control{Name: "filterTab"}
	LeaveArchived           = Control{Name: "leaveArchived"}
	ListMenu                = Control{Name: "listMenu"}
	MarkUnreadItem          = Control{Name: "markUnreadItem"}
	Menu                    = Control{Name: "menu"}
	MessageMenu             = Control{Name: "messageMenu"}
	Messages                = Control{Name: "messages"}
	MoreReactions           = Control{Name: "moreReactions"}
	MuteDialog              = Control{Name: "muteDialog"}
	MuteForever             = Control{Name: "muteForever"}
	NewestMessages          = Control{Name: "newestMessages"}
	OpenChat                = Control{Name: "openChat"}
	OurPreview              = Control{Name: "ourPreview"}
	OwnReaction             = Control{Name: "ownReaction"}
	Preview                 = Control{Name: "preview"}
	QuickReactions          = Control{Name: "quickReactions"}
	ReactInViewer           = Control{Name: "reactInViewer"}
	ReactItem               = Control{Name: "reactItem"}
	Reaction                = Control{Name: "reaction"}
	ReactionInPlaceOfPicker = Control{Name: "reactionInPlaceOfPicker"}
	ReadMore                = Control{Name: "readMore"}
	ReplyInViewer           = Control{Name: "replyInViewer"}
	ReplyItem               = Control{Name: "replyItem"}
	RowItem                 = Control{Name: "rowItem"}
	RowMenuDialog           = Control{Name: "rowMenuDialog"}
	Send                    = Control{Name: "send"}
	SendAttachment          = Control{Name: "sendAttachment"}
	SendOurFile             = Control{Name: "sendOurFile"}
	SkinTones               = Control{Name: "skinTones"}
	TonedCell               = Control{Name: "tonedCell"}
	Tray                    = Control{Name: "tray"}
	TrayOpener              = Control{Name: "trayOpener"}
	Viewer                  = Control{Name: "viewer"}
)
