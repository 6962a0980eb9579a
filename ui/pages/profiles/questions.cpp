#include "ui/pages/profiles/questions.h"

#include "ui/widgets/question.h"

#include <fmt/format.h>

namespace headroom {
void askAboutUnsaved(QWidget* parent, const Strings& paths, const std::function<void(bool)>& answer) {
    Strings names;
    std::ranges::transform(paths, std::back_inserter(names), fileNameIn);
    ask(parent, "Save your changes?", fmt::format("The changes to {} have not been saved.", listed(names)),
        {"Discard them", "Review and save…"}, [answer](int button) { button > 0 ? answer(button == 2) : void(); });
}

void askAboutSharing(QWidget* parent, const Sharing& sharing, const std::function<void(std::optional<Reach>)>& answer) {
    const std::string text =
        sharing.refusal
            ? sharing.refusal->message + " With a local copy, its users keep the value that they have."
            : fmt::format("Through a YAML anchor, this change would also reach {}.", listed(sharing.users, 8));
    const Strings buttons =
        sharing.refusal ? Strings{"Make a local copy"} : Strings{"Edit all users", "Make a local copy"};
    ask(parent, "This value is shared", text, buttons, [answer, last = std::ssize(buttons)](int button) {
        answer(button == 0 ? std::nullopt : std::optional(button == last ? Reach::Local : Reach::AllUsers));
    });
}

} // namespace headroom
