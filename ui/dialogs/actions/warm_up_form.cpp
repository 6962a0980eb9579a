#include "ui/dialogs/actions/warm_up_form.h"

#include "formats/local_time.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QSpinBox>

#include <fmt/format.h>

namespace headroom {

WarmUpForm::WarmUpForm(WarmUpRequest request)
    : RequestForm("Warm up for " + request.attendance.profile.profile, "Warm up"),
      m_request(std::move(request)),
      m_users(addCount("Users", m_request.attendance.users, 1, mostUsers)),
      m_start(addText("Starts", "", "Now, or a time such as 08:30, tomorrow 08:30 or mon 08:30")),
      m_length(
          addText("Lasts", fmt::format("{:g}h", static_cast<double>(m_request.length.count()) / 3600), "3h or 90m")),
      m_weekly(addSwitch("Repeat every week")) {}

Result<ActionRequest> WarmUpForm::request() const {
    WarmUpRequest request = m_request;
    request.attendance.users = m_users->value();
    request.isWeekly = m_weekly->isChecked();
    const auto length = parseGoDuration(m_length->text().remove(u' ').toStdString());
    if (!length) {
        return failure(Stage::Usage, "It is not said how long it lasts.", "Write 3h, 90m or 1h30m.");
    }
    request.length = *length;
    const std::string start = lowered(m_start->text().trimmed().toStdString());
    if (start.empty() || start == "now") {
        return request;
    }
    return parseLocalTime(m_start->text().toStdString(), currentTime()).map([&](Time time) -> ActionRequest {
        request.start = time;
        return request;
    });
}

} // namespace headroom
